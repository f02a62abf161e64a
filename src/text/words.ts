/** `listed(['a', 'b', 'c'], 'or')` is "a, b or c". */
export function listed(items: readonly (string | number)[], conjunction: 'and' | 'or' = 'and'): string {
  return items.length < 2
    ? items.join('')
    : `${items.slice(0, -1).join(', ')} ${conjunction} ${items.at(-1)}`;
}

/** A whole number with thousands separated. `Intl` is avoided: loading it doubles the start-up time. */
export function formatCount(count: number | bigint): string {
  const digits = String(count);
  return typeof count === 'number' && count >= 1e21
    ? count.toExponential(1)
    : digits.replace(/\B(?=(\d{3})+$)/g, ',');
}

export function pluralOf(noun: string): string {
  return /(s|ch)$/.test(noun) ? `${noun}es` : `${noun.replace(/(?<=[^aeiou])y$/, 'ie')}s`;
}

/** `counted(2, 'ply')` is "2 plies". */
export function counted(count: number | bigint, one: string, many = pluralOf(one)): string {
  return `${formatCount(count)} ${Number(count) === 1 ? one : many}`;
}

export function withArticle(noun: string): string {
  return `${/^([aeiou]|8|1[18](?!\d))/i.test(noun) ? 'an' : 'a'} ${noun}`;
}

/** A player's name and what that player does. "Side" keeps the verb right for James and for Hounds alike. */
export function clause(name: string, predicate: string): string {
  return `${name}${name.endsWith('s') ? "' side" : ''} ${predicate}`;
}

export function formatBytes(bytes: number): string {
  const units = ['bytes', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  const amount = bytes / 1024 ** power;
  return `${power > 0 && amount < 10 ? amount.toFixed(1) : formatCount(Math.round(amount))} ${units[power]}`;
}

/** A length of time, to the precision that a forecast deserves. */
export function formatDuration(seconds: number): string {
  if (seconds < 90) return `${Math.max(1, Math.round(seconds))} s`;
  if (seconds < 90 * 60) return `${Math.round(seconds / 60)} min`;
  return seconds < 48 * 3600
    ? `${(seconds / 3600).toFixed(1)} h`
    : counted(Math.round(seconds / 86_400), 'day');
}

/** A user's text as a message quotes it: in quotes, short, and with control characters escaped. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 80 ? `${text.slice(0, 77)}...` : text);
}

function asJson(_: string, item: unknown): unknown {
  if (typeof item === 'bigint') return `${item}n`;
  const isList = ArrayBuffer.isView(item) || item instanceof Set || item instanceof Map;
  return isList ? [...(item as Iterable<unknown>)] : item;
}

/** Any value of a user's program as text, much like JSON. */
export function structureOf(value: unknown): string {
  try {
    return typeof value === 'object' ? JSON.stringify(value, asJson) : String(value as number);
  } catch {
    return 'an object that refers to itself';
  }
}

/** The same, cut short for a message. */
export function previewOf(value: unknown): string {
  if (typeof value === 'string') return quoted(value);
  const text = structureOf(value);
  return text.length > 200 ? `${text.slice(0, 197)}...` : text;
}

export function withFullStop(sentence: string): string {
  return /[.?!]$/.test(sentence) ? sentence : `${sentence}.`;
}

/**
 * Text broken into lines of at most `width` characters, as far as its words allow. `gaps` are the spaces at which
 * it may break.
 */
export function wrapped(text: string, width: number, gaps = / /): string[] {
  const lines: string[] = [];
  for (const word of text.split(gaps)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && longer.length <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}
