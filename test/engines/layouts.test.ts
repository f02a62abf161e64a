// A kernel reads a record as a class, and TypeScript writes it as words. Both must give each field the same place.
import { readdirSync, readFileSync } from 'node:fs';
import { afterEach, describe, expect, it, vi } from 'vitest';
import * as chessLayout from '../../src/engines/chess/layout.ts';
import { EXIT_FIELDS, NODE } from '../../src/engines/chess/node-lists.ts';
import { GRAPH_FIELDS } from '../../src/engines/compiled/graph-memory.ts';
import { RECORDS_PER_CUT, ROUND } from '../../src/engines/compiled/shard-solver.ts';
import { PLANES_FIELD } from '../../src/engines/matrix/frame.ts';
import * as matrixLayout from '../../src/engines/matrix/layout.ts';
import { loadGame, solve } from '../../src/index.ts';
import { FRAME, FRAME_BYTES, MOVE, MOVE_BYTES, WIN } from '../../src/search/code/node.ts';
import { LANE, SEARCH } from '../../src/search/compiled-search.ts';
import { Arena } from '../../src/wasm/arena.ts';

function sourceOf(engine: string) {
  const folder = new URL(
    `../../src/${engine === 'search' ? '' : 'engines/'}${engine}/kernel/`,
    import.meta.url,
  );
  return readdirSync(folder)
    .map((file) => readFileSync(new URL(file, folder), 'utf8'))
    .join('');
}

/** For each class of a kernel, the word at which each field lies. */
function classesOf(engine: string) {
  return Object.fromEntries(
    [...sourceOf(engine).matchAll(/class (\w+) \{([^]*?)\n\}/g)].map(([, name, body]) => {
      let word = 0;
      const fields = [...body.matchAll(/^ {2}(\w+): (\w+)/gm)].map(([, field, type]) => {
        const at = word;
        word += type === 'u64' ? 2 : 1;
        return [field, at];
      });
      return [name, Object.fromEntries(fields)];
    }),
  );
}

afterEach(() => vi.restoreAllMocks());

describe('the records of a kernel', () => {
  it.each([
    { engine: 'matrix', games: ['tapatan'], others: [] },
    { engine: 'placement', games: ['tic-tac-toe', 'notakto'], others: [] },
    // The kernel keeps two to itself, and the other two are written in bulk.
    { engine: 'chess', games: ['chess:KQK'], others: ['ThreadScratch', 'Source', 'Node', 'Exit', 'Region'] },
    // The kernel keeps two to itself, and two are written in bulk.
    { engine: 'ranked', games: ['tapatan'], others: ['Row', 'QueuedArrival', 'PatternMasks', 'StepRecord'] },
    // The kernel keeps one to itself, and the other is written by number.
    { engine: 'compiled', games: ['quixo', 'jul-gonu:size=3,quiet-limit=4'], others: ['Lookup', 'Graph'] },
  ])('are those that the $engine engine uploads, field for field', async ({ engine, games, others }) => {
    const upload = vi.spyOn(Arena.prototype, 'uploadRecord');
    for (const name of games) await solve(await loadGame(name), { engine });
    const written = upload.mock.calls.map(([fields]) =>
      JSON.stringify(Object.keys(fields).map((field, word) => [field, word])),
    );
    const read = Object.entries(classesOf(engine)).filter(([name]) => !others.includes(name));
    expect(new Set(written)).toEqual(
      new Set(read.map(([, fields]) => JSON.stringify(Object.entries(fields)))),
    );
  });

  it('have their fields where TypeScript writes them by number', () => {
    expect(classesOf('search')).toMatchObject({ SearchFrame: FRAME, Move: MOVE, Lane: LANE, Search: SEARCH });
    expect(classesOf('compiled').ShardRound).toMatchObject(ROUND);
    expect(classesOf('chess').Node).toEqual(NODE);
    expect(classesOf('chess').Exit).toEqual(EXIT_FIELDS);
    expect(Object.entries(classesOf('compiled').Graph)).toEqual(
      GRAPH_FIELDS.map((field, word) => [field, word]),
    );
    expect(classesOf('matrix').Frame).toMatchObject({
      planes: PLANES_FIELD,
      open: PLANES_FIELD + 1,
      safe: PLANES_FIELD + 2,
    });
  });

  it.each([
    ['search', 'WIN', WIN],
    ['search', 'FRAME_BYTES', FRAME_BYTES],
    ['search', 'MOVE_BYTES', MOVE_BYTES],
    ['compiled', 'RECORDS_PER_CUT', RECORDS_PER_CUT],
    ['matrix', 'LINE', matrixLayout.LINE],
    ['matrix', 'COLUMNS_PER_STRIP', matrixLayout.COLUMNS_PER_STRIP],
    ['chess', 'DRAW', chessLayout.DRAWN],
  ])('share with TypeScript the %s constant %s', (engine, name, value) => {
    expect(sourceOf(engine)).toMatch(new RegExp(`const ${name}: \\w+ = ${value};`));
  });
});
