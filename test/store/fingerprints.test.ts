import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { allTiers } from '../../src/solve/solve.ts';
import { solve } from '../../src/index.ts';
import { loadGame } from '../../src/node/index.ts';
import { fingerprintOf } from '../../src/store/fingerprint.ts';
import { scratchFolder } from '../command-line.ts';
import { gameOf, randomRules, withOwnMoves } from '../random-rules.ts';
import { filesOf, shelfOf, valuesOf } from './shelf.ts';

/** Everything that one small edit makes of some data: a key or an item left out, or a flag or a number changed. */
function editsOf(data) {
  if (typeof data === 'boolean') return [!data];
  if (typeof data === 'number') return [data + 1];
  if (typeof data !== 'object' || data === null) return [];
  if (Array.isArray(data))
    return data.flatMap((item, at) => [
      data.toSpliced(at, 1),
      ...editsOf(item).map((edit) => data.with(at, edit)),
    ]);
  return Object.keys(data).flatMap((key) =>
    [undefined, ...editsOf(data[key])].map((edit) => ({ ...data, [key]: edit })),
  );
}

function fingerprintsOf(game) {
  return new Map(allTiers(game, game.space).map((tier) => [fingerprintOf(tier), tier]));
}

describe('variants', () => {
  it('share the tiers that their options do not touch', async () => {
    const shelf = shelfOf(await filesOf(await loadGame('tapatan')));
    const banned = await loadGame('tapatan:ban=centre');
    expect(await (await solve(banned, shelf.options())).value(banned.start)).toEqual({
      value: 'draw',
      plies: null,
    });
    expect(shelf.solved).toEqual(['0v0-first']);
  });

  it('share a tier only if its values are the same, whatever is edited in random rules', async () => {
    let [shared, renamed] = [0, 0];
    const isSmall = (game) => game && allTiers(game, game.space).every(({ size }) => size < 3000);
    const rules = fc.oneof(randomRules({ moves: true }), randomRules({ moves: false }));
    await fc.assert(
      fc.asyncProperty(
        rules.filter((text) => isSmall(gameOf(text))),
        async (text) => {
          const original = fingerprintsOf(gameOf(text));
          const valuesIn = async (game) => valuesOf(await solve(withOwnMoves(game), { engine: 'general' }));
          const before = await valuesIn(gameOf(text));
          for (const edit of editsOf(JSON.parse(text))) {
            const game = gameOf(JSON.stringify(edit));
            if (!isSmall(game)) continue;
            const tiers = [...fingerprintsOf(game)];
            const same = tiers.filter(([fingerprint]) => original.has(fingerprint));
            [shared, renamed] = [shared + same.length, renamed + tiers.length - same.length];
            const after = same.length > 0 && (await valuesIn(game));
            for (const [fingerprint, { name }] of same)
              expect(JSON.stringify(after[name]), JSON.stringify(edit)).toBe(
                JSON.stringify(before[original.get(fingerprint).name]),
              );
          }
        },
      ),
      { seed: Number(process.env.SEED ?? 1999), numRuns: Number(process.env.RUNS ?? 15), endOnFailure: true },
    );
    expect(Math.min(shared, renamed)).toBeGreaterThan(100);
  });
});

describe('an edited file', () => {
  /** Writes files, solves the first with the tables of the calls before, and tells what that took. */
  function sandbox() {
    const [folder, shelf] = [scratchFolder(), shelfOf()];
    return async (files) => {
      for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
      const game = await loadGame(join(folder, Object.keys(files)[0]));
      const { value } = await (await solve(game, shelf.options())).value(game.start);
      expect(shelf.warnings).toEqual([]);
      return { value, solved: shelf.solved.splice(0).length };
    };
  }

  it('of rules is solved again, unless only its words have changed', async () => {
    const attempt = sandbox();
    const rules = (line) => `board: { grid: 3 }\ndrop: 3\nmove: { step: king }\ngoals: [{ line: ${line} }]\n`;
    expect(await attempt({ 'a.yaml': rules(3) })).toEqual({ value: 'draw', solved: 7 });
    expect(await attempt({ 'b.yaml': `# Mine\nname: Mine\n${rules(3)}` })).toEqual({
      value: 'draw',
      solved: 0,
    });
    expect((await attempt({ 'a.yaml': rules('3, result: loss') })).solved).toBe(7);
  });

  it('of a graph is solved again', async () => {
    const attempt = sandbox();
    expect(await attempt({ 'a.dot': 'digraph { a -> b -> c }' })).toEqual({ value: 'loss', solved: 1 });
    expect(await attempt({ 'a.dot': 'digraph { a -> b -> c }' })).toEqual({ value: 'loss', solved: 0 });
    expect(await attempt({ 'a.dot': 'digraph { a -> c -> b; a -> b }' })).toEqual({
      value: 'win',
      solved: 1,
    });
  });

  const heapTaking = (imports, take) => `${imports}
    export default { start: 12, key: (heap) => heap, moves: (heap) => ${take}.map((n) => heap - n).filter((left) => left >= 0) };`;

  it('keeps its identity, whichever release reads it', async () => {
    const [manifest, folder] = ['package.json', scratchFolder()];
    for (const part of [manifest, 'dist/cli']) cpSync(part, join(folder, part), { recursive: true });
    symlinkSync(resolve('node_modules'), join(folder, 'node_modules'));
    writeFileSync(
      join(folder, manifest),
      readFileSync(manifest, 'utf8').replace(/"version": ".*"/, '"version": "9.9.9"'),
    );
    const args = ['verify', 'test/store/fixtures/take-away.ts', '--tables', 'test/store/fixtures/format-1'];
    expect(
      execFileSync(process.execPath, [join(folder, 'dist/cli/retrosolve.cjs'), ...args], {
        encoding: 'utf8',
      }),
    ).toContain('Sound');
  });

  it('that a module imports, however deeply, is solved again', async () => {
    const attempt = sandbox();
    const module = {
      'heap.ts': heapTaking("import { take } from './take.ts';", 'take'),
      'take.ts': "export { default as take } from './take.json';",
    };
    expect(await attempt({ ...module, 'take.json': '[1, 2, 3]' })).toEqual({ value: 'loss', solved: 1 });
    expect(await attempt({ ...module, 'take.json': '[1, 2, 3]' })).toEqual({ value: 'loss', solved: 0 });
    expect(await attempt({ ...module, 'take.json': '[1, 2, 4, 5, 12]' })).toEqual({
      value: 'win',
      solved: 1,
    });
  });

  it('that a module reads for itself cannot be watched, so nothing is stored', async () => {
    const attempt = sandbox();
    const take = "JSON.parse(readFileSync(new URL('take.txt', import.meta.url), 'utf8'))";
    const module = { 'heap.js': heapTaking("import { readFileSync } from 'node:fs';", take) };
    expect(await attempt({ ...module, 'take.txt': '[1, 2, 3]' })).toEqual({ value: 'loss', solved: 1 });
    expect(await attempt({ ...module, 'take.txt': '[1, 2, 4, 5, 12]' })).toEqual({ value: 'win', solved: 1 });
  });
});
