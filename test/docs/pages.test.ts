// Runs the examples of the README and of docs/, as a user would who has installed the package.
// One page: npx vitest run test/docs -t library.md
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';
import { COMMAND, scratchFolder } from '../command-line.ts';
import { blocksOf, commandsOf, missingLine, promisedLinesOf } from './examples.ts';
import { PAGES } from './manual.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));
const MAX_MILLISECONDS = process.env.SLOW_DOCS ? 3_600_000 : 100_000;

function install(folder: string) {
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  symlinkSync(ROOT, join(folder, 'node_modules/retrosolve'));
  symlinkSync(COMMAND, join(folder, 'node_modules/.bin/retrosolve'));
  for (const shipped of ['games', 'examples']) symlinkSync(join(ROOT, shipped), join(folder, shipped));
}

function run(folder: string, command: string) {
  const PATH = [join(folder, 'node_modules/.bin'), dirname(process.execPath), process.env.PATH].join(
    delimiter,
  );
  const { status, stdout } = spawnSync('bash', ['-o', 'pipefail', '-c', `exec 2>&1\n${command}`], {
    cwd: folder,
    env: { ...process.env, PATH, RETROSOLVE_TABLES: join(folder, 'tables'), NO_COLOR: '1' },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: MAX_MILLISECONDS,
  });
  return { status, stdout };
}

/** A command that shows an error is refused as bad input, and any other succeeds, unless its comment says otherwise. */
function statusOf(command: string, expected: string[]) {
  const stated = /# exits with (\d)$/.exec(command)?.[1];
  return Number(stated ?? (expected.some((line) => /^retrosolve: (?!warning)/.test(line)) ? 2 : 0));
}

function stepsOf({ language, text, file, line }: ReturnType<typeof blocksOf>[number]) {
  if (language === 'console') return commandsOf(text);
  return language === 'js' && !file
    ? [{ command: `node line-${line}.mjs`, expected: promisedLinesOf(text) }]
    : [];
}

for (const page of PAGES) {
  const blocks = blocksOf(readFileSync(join(ROOT, page), 'utf8')).filter(
    ({ language, file }) => file || language === 'console' || language === 'js',
  );
  if (blocks.length === 0) continue;

  describe(`${page}`, () => {
    const folder = scratchFolder();
    beforeAll(() => install(folder));

    for (const block of blocks) {
      it.skipIf(block.isSlow && !process.env.SLOW_DOCS)(
        `is right at line ${block.line}${block.isSlow ? ' (slow: npm run test:slow)' : ''}`,
        () => {
          const path = join(folder, block.file ?? `line-${block.line}.mjs`);
          mkdirSync(dirname(path), { recursive: true });
          if (block.language !== 'console') writeFileSync(path, block.text);
          for (const { command, expected } of stepsOf(block)) {
            const { status, stdout } = run(folder, command);
            const transcript = `$ ${command}\n${stdout.slice(0, 5000)}\n`;
            expect(status, transcript).toBe(statusOf(command, expected));
            expect(missingLine(expected, stdout), transcript).toBeUndefined();
          }
        },
        MAX_MILLISECONDS,
      );
    }
  });
}
