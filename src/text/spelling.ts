/** The form in which typed names are compared: letter case and American spellings make no difference. */
export function plainSpelling(name: string): string {
  return name
    .normalize('NFKC')
    .trim()
    .toLowerCase()
    .replaceAll('center', 'centre')
    .replaceAll('color', 'colour')
    .replaceAll('neighbor', 'neighbour');
}

/** The one of `names` that `typed` spells, if any. */
export function findSpelling<Name extends string>(typed: string, names: readonly Name[]): Name | undefined {
  const plain = plainSpelling(typed);
  return names.find((name) => name === typed) ?? names.find((name) => plainSpelling(name) === plain);
}

/**
 * The fewest insertions, deletions, substitutions and swaps of neighbouring letters that turn `a` into `b`. Of the libraries,
 * leven counts a swap as two edits, and damerau-levenshtein is larger, which counts on the explorer's first page.
 */
function editDistance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(
        rows[i - 1][j] + 1,
        row[j - 1] + 1,
        rows[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1),
      );
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      if (swapped) row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
    }
    rows.push(row);
  }
  return rows[a.length][b.length];
}

/** The name that `typed` nearly spells, as a sentence to append to a message; empty if none is near. */
export function didYouMean(typed: string, names: readonly string[]): string {
  const plain = plainSpelling(typed).slice(0, 60);
  let nearest: string | undefined;
  let least = Infinity;
  for (const name of names) {
    const candidate = plainSpelling(name).slice(0, 60);
    const isPart = plain.length >= 3 && candidate.includes(plain);
    const distance = isPart ? 1.5 : editDistance(plain, candidate);
    const allowed = Math.ceil(Math.max(plain.length, candidate.length) / 2) - (plain.length > 2 ? 0 : 1);
    if (distance <= Math.min(allowed, 4) && distance < least) [nearest, least] = [name, distance];
  }
  return nearest === undefined ? '' : ` Did you mean "${nearest}"?`;
}
