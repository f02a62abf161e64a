// How a page marks its examples:
//
//   ```console         "$ command" lines, each followed by lines that it must print, in order
//   ```js              a module to run; a trailing "// → text" comment is a line that it must print
//   ```yaml file=NAME  written to NAME for the later blocks of the page, in any language
//   ```console slow    runs only in "npm run test:slow"
//
// A command must exit with 0, or with 2 if it shows an error. A trailing "# exits with N" asks for another status.
// Spacing is free, and "..." standing alone matches anything.

export function blocksOf(markdown: string) {
  return [...markdown.matchAll(/^( *)(`{3,})(.*)\n([^]*?)^\1\2$/gm)].map((match) => {
    const [, indent, , info, body] = match;
    const [language, ...words] = info.trim().split(/\s+/);
    return {
      language,
      line: markdown.slice(0, match.index).split('\n').length,
      text: body.replace(new RegExp(`^${indent}`, 'gm'), ''),
      file: words.find((word) => word.startsWith('file='))?.slice('file='.length),
      isSlow: words.includes('slow'),
    };
  });
}

/** The commands of a console block. A backslash continues a command on the next line. */
export function commandsOf(text: string) {
  if (!text.startsWith('$ ')) throw new Error('a console block must begin with "$ "');
  return text
    .replaceAll('\\\n', ' ')
    .split(/^\$ /m)
    .slice(1)
    .map((part) => {
      const [command, ...expected] = part.split('\n');
      return { command, expected: expected.filter((line) => line.trim() !== '') };
    });
}

export function promisedLinesOf(script: string) {
  return [...script.matchAll(/\/\/ → (.*)$/gm)].map((match) => match[1]);
}

const squeezed = (line: string) => line.trim().replace(/\s+/g, ' ');

function patternOf(line: string) {
  const parts = line.split(/(?:^| )\.\.\.(?: |$)/);
  return new RegExp(`^${parts.map((part) => part.replace(/[^\w ]/g, '\\$&')).join('.*')}$`);
}

/** The first expected line that the output lacks, or has out of order. */
export function missingLine(expected: string[], output: string) {
  const lines = output.split('\n').map(squeezed);
  let next = 0;
  return expected
    .map(squeezed)
    .filter((line) => line !== '' && line !== '...')
    .find((line) => {
      const pattern = patternOf(line);
      next = 1 + lines.findIndex((actual, index) => index >= next && pattern.test(actual));
      return next === 0;
    });
}
