// Where the cursor stands among the keys of a rules file. A parser is of little use for that, since a file that is
// being typed is seldom YAML.

export interface Outline {
  /** The keys that lead to the cursor. Lists do not count. */
  readonly path: readonly string[];
  /** What can be typed there. An item of a list may be either. In a comment or in quotes it is nothing. */
  readonly wants: 'key' | 'value' | 'either' | 'nothing';
  /** The path of every key so far. */
  readonly keys: readonly (readonly string[])[];
}

const TOKEN =
  /(?<key>"[^"]*"|[^\s{}[\],:#"][^{}[\],:#]*?)\s*:(?=\s|$)|"[^"]*"?|(?<=^|\s)#.*|[{}[\],]|[^\s{}[\],]+/g;

/** The outline at the end of a text. */
export function outlineOf(text: string): Outline {
  const blocks: { indent: number; key: string }[] = [];
  const brackets: { isMap: boolean; key?: string }[] = [];
  const keys: string[][] = [];
  const pathNow = (): string[] => [...blocks, ...brackets].flatMap(({ key }) => key ?? []);
  let wants: Outline['wants'] = 'key';
  // An empty line or a comment closes no block, unless the cursor is on it.
  const lines = text.split('\n').filter((line, i, all) => i === all.length - 1 || !/^\s*(#|$)/.test(line));
  for (const line of lines) {
    const [lead] = brackets.length > 0 ? [''] : /^(?: |- )*/.exec(line)!;
    const isLast = (token: string, index: number): boolean =>
      lead.length + index + token.length === line.length;
    const wantedInBrackets = (): Outline['wants'] => {
      const { isMap, key } = brackets.at(-1)!;
      return isMap && key === undefined ? 'key' : 'value';
    };
    while (brackets.length === 0 && (blocks.at(-1)?.indent ?? -1) >= lead.length) blocks.pop();
    wants = brackets.length > 0 ? wantedInBrackets() : lead.includes('-') ? 'either' : 'key';
    for (const { 0: token, index, groups } of line.slice(lead.length).matchAll(TOKEN)) {
      if (groups!.key !== undefined) {
        const key = groups!.key.replaceAll('"', '').toLowerCase();
        if (brackets.length > 0) brackets.at(-1)!.key = key;
        else blocks.push({ indent: lead.length, key });
        keys.push(pathNow());
        wants = isLast(token, index) ? 'nothing' : 'value';
      } else if ('{['.includes(token) || (token === ',' && brackets.length > 0)) {
        if (token === ',') brackets.at(-1)!.key = undefined;
        else brackets.push({ isMap: token === '{' });
        wants = wantedInBrackets();
      } else {
        if ('}]'.includes(token)) brackets.pop();
        wants = 'nothing';
        // Outside brackets, the rest of the line is plain text.
        if (brackets.length === 0) break;
      }
    }
  }
  return { path: pathNow(), wants, keys };
}
