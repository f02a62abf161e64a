// Faults that belong to no one subject: the platform, limits on time, and options.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import * as library from '../src/node/index.ts';
import { retrosolve, scratchFolder } from './command-line.ts';

function fileWith(name: string, text: string) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

const preloading = (script: string) => ({
  env: { NODE_OPTIONS: `--require ${fileWith('preload.cjs', script)}` },
});

describe('the saved bytecode', () => {
  const SPY = `const vm = require('node:vm');
    vm.Script = class extends vm.Script {
      constructor(code, options) { super(code, options); console.error('cached', this.cachedDataRejected === false); }
    };`;

  it('is used by the Node that wrote it', () => {
    expect(retrosolve(['games'], preloading(SPY)).stderr).toBe('cached true\n');
  });

  it.each(['version', 'arch'])('is ignored under another %s', (field) => {
    const other = `Object.defineProperty(process, '${field}', { value: process.${field} + '1' });`;
    expect(retrosolve(['games'], preloading(SPY + other))).toMatchObject({
      status: 0,
      stderr: 'cached false\n',
    });
  });
});

it('writes to a terminal through the stream, which converts text for a Windows console', () => {
  const terminal = `require('node:tty').isatty = (descriptor) => descriptor === 1;
    process.stdout.write = (text) => process.stderr.write(text);`;
  const { stdout, stderr } = retrosolve(['games', 'teeko'], preloading(terminal));
  expect([stdout, stderr]).toEqual(['', expect.stringContaining('5×5')]);
});

describe('a module that never returns', () => {
  const IMPATIENT = { env: { RETROSOLVE_PATIENCE: '0.5' } };
  const GAME = 'start: 5, key: (n) => n, moves: (n) => (n > 0 ? [n - 1] : [])';

  it.each([
    [
      `export default { ${GAME}, moves(n) { while (n === 3); return [n - 1]; } };`,
      'solve',
      'moves has not returned at position 3',
    ],
    [
      `export default { ${GAME}, outcome(n) { while (n === 2); } };`,
      'stats',
      'outcome has not returned at position 2',
    ],
    [`export default { ${GAME}, parse() { for (;;); } };`, 'probe 4', 'parse has not returned at "4"'],
    [`export default { ${GAME}, *roots() { for (;;); } };`, 'solve', 'roots has not returned'],
    [`export default { ${GAME}, format() { for (;;); } };`, 'probe', 'format has not returned at position'],
    ['export default { options: {}, create() { for (;;); } };', 'games', 'create has not returned'],
    ['for (;;);', 'check', 'the module has not finished loading'],
  ])('is named with its function: %s', (text, line, message) => {
    const [[command, ...rest], path] = [line.split(' '), fileWith('game.js', text)];
    const { status, stderr } = retrosolve([command, path, ...rest], IMPATIENT);
    expect(stderr).toMatch(/^retrosolve: .*\n$/);
    expect([status, stderr]).toEqual([2, expect.stringContaining(`${path}: ${message}`)]);
  });

  it('is found on another thread too', () => {
    const path = fileWith(
      'game.js',
      `import { isMainThread } from 'node:worker_threads';
      export default {
        options: { size: { default: 1, from: 1, to: 200 } },
        create: () => ({ ${GAME}, moves(n) {
          for (const end = Date.now() + 20; !isMainThread || Date.now() < end; );
          return n > 0 ? [n - 1] : [];
        } }),
      };`,
    );
    const { status, stderr } = retrosolve(
      ['sweep', path, '--over', 'size', '--threads', '2', '--max-memory', '8G'],
      IMPATIENT,
    );
    expect([status, stderr]).toEqual([2, expect.stringContaining('moves has not returned at position 5')]);
  });

  it('may be a strategy', () => {
    const path = fileWith(
      'strategy.js',
      'export default ({ game, position }) => { for (;;) game.moves(position); };',
    );
    const { status, stderr } = retrosolve(['strategy', 'nim', '--module', path], IMPATIENT);
    expect([status, stderr]).toEqual([
      2,
      expect.stringContaining('the strategy has not returned at "3+5+6"'),
    ]);
  });
});

describe('a time limit', () => {
  it.each([
    ['stable-sets teeko --symmetry board --colour-blind', { exists: null, count: null }],
    ['progress classes chess:KBNK', { classes: null }],
  ])('ends %s before its search, and says how far it got', (line, expected) => {
    const { status, stdout, stderr } = retrosolve([
      ...line.split(' '),
      '--time-limit',
      '0.5',
      '--no-save',
      '--json',
    ]);
    expect([status, stderr]).toEqual([0, '']);
    expect(JSON.parse(stdout)).toMatchObject({
      ...expected,
      stopped: expect.stringMatching(/0\.5 s ended the command at \d+% of/),
    });
  });

  it('ends a search for penults in the middle of a slow move', () => {
    const path = fileWith(
      'slow.js',
      `export default {
      start: 0, key: (n) => n, moves() { for (;;); },
      diagram: { layout: { points: [{}], edges: [] }, pieces: [], contents: () => [], gesture: () => ({}) },
    };`,
    );
    const { stdout } = retrosolve(['penults', path, '--time-limit', '1', '--json']);
    expect(JSON.parse(stdout)).toMatchObject({ ended: 'time-limit', found: [] });
  });
});

describe('a bad option', async () => {
  const game = await library.loadGame('tapatan');
  const table = await library.solve(game, { save: false });
  const [wins, classes] = [await library.buildWinGraph(table), await library.buildClassGraph(table)];
  const unsaved = (call, subject) => (options) => call(subject, { save: false, ...options });
  const on =
    (call, ...subjects) =>
    async (options) =>
      call(...subjects, options);

  it.each([
    [
      'solve',
      unsaved(library.solve, game),
      { engine: 'nonsense', threads: 0, maxMemory: '8G', maxPositions: 1.5 },
    ],
    ['openTable', unsaved(library.openTable, game), { engine: 'Matrix' }],
    ['planSolve', unsaved(library.planSolve, game), { engine: 7 }],
    ['sweep', unsaved(library.sweep, 'tapatan'), { engine: 'x', errorRate: 2, games: 0, cap: -1, seed: 0.5 }],
    ['verify', on(library.verify, game), { sample: -1, seed: -1, maxMemory: NaN }],
    ['findPenults', unsaved(library.findPenults, game), { engine: 'x' }],
    ['findWitnesses', on(library.findWitnesses, game), { timeLimit: 0, tokens: [-1] }],
    ['checkGame', on(library.checkGame, game), { positions: 0 }],
    ['stats', on(library.stats, table), { side: 2, phase: 'end' }],
    ['countFound', on(library.countFound, table), { value: 'won', plies: -1, limit: -1, sample: 0.5 }],
    ['annotate', on(library.annotate, table, '1 2'), { marks: 'steele', refutationPlies: -1 }],
    ['proveStrategy', on(library.proveStrategy, game, () => undefined), { side: 'Black', maxPositions: 0 }],
    ['runPlayouts', on(library.runPlayouts, wins), { games: 0, cap: 0.5, winner: 'x', minDepth: -1 }],
    ['finishChances', on(library.finishChances, wins), { tolerance: -1, defender: 'x' }],
    ['findStayWon', on(library.findStayWon, wins), { examples: -1 }],
    ['findClasses', on(library.findClasses, wins), { timeLimit: -1, goal: 0 }],
    ['buildClassGraph', on(library.buildClassGraph, table), { symmetry: 'all' }],
    ['findStableSets', on(library.findStableSets, table, classes), { searcher: 'x', list: 0, seed: -1 }],
  ])('is refused by %s, which names it', async (_, call, options) => {
    for (const [name, value] of Object.entries(options))
      await expect(call({ [name]: value }), name).rejects.toMatchObject({
        code: 'bad-argument',
        message: expect.stringMatching(`^${name} must be`),
      });
  });
});

it.each([
  ['James', "James' side wins in 7 plies"],
  ['Hounds', "Hounds' side wins in 7 plies"],
  ['Ann', 'Ann wins in 7 plies'],
])('needs no guess at whether %s is a plural', (name, sentence) => {
  expect(library.describeValue({ players: [name, 'Bo'] }, { value: 'win', plies: 7 }, 0)).toBe(sentence);
});
