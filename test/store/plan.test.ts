import { createServer } from 'node:http';
import { describe, expect, it, onTestFinished } from 'vitest';
import { barText } from '../../src/cli/supervision.ts';
import { scheduleOf } from '../../src/solve/schedule.ts';
import { Solvers } from '../../src/solve/run.ts';
import { solveWith } from '../../src/solve/solve.ts';
import { fileStore, httpFolder, loadGame, openTable, planSolve, solve } from '../../src/index.ts';
import { nodeCodec } from '../../src/node/codec.ts';
import { fileOf, filesOf, shelfOf, tierNamed } from './shelf.ts';

const GIB = 2 ** 30;

describe('a schedule', () => {
  const tier = (name, ...below) => ({ name, size: GIB, dependencies: () => below });
  const candidate = (name, bytes) => ({ engine: { name }, estimate: { seconds: 1, bytes } });
  const a = tier('a');
  const b = tier('b', a);
  const c = tier('c', b);
  const d = tier('d', a);

  function schedule(given, candidates = [candidate('plain', GIB)]) {
    const needs = [a, b, c, d].map((one) => ({ tier: one, candidates }));
    const usual = {
      maxMemory: Infinity,
      held: [],
      kept: new Set(),
      retain: false,
      saves: false,
      threads: 1,
      isStored: () => false,
    };
    const { steps, bytes } = scheduleOf(needs, { ...usual, ...given });
    return {
      released: steps.map(({ release }) => release.map(({ name }) => name).join('')),
      engines: steps.map((step) => step.candidates[0].engine.name),
      gibibytes: Math.floor(bytes / GIB),
    };
  }

  it('releases a tier after its last use', () => {
    expect(schedule({})).toMatchObject({ released: ['', '', '', 'bc'], gibibytes: 3 });
  });

  it('retains tiers that are not stored only while there is room', () => {
    expect(schedule({ retain: true })).toMatchObject({ released: ['', '', '', ''], gibibytes: 4 });
    expect(schedule({ retain: true, maxMemory: 3.5 * GIB })).toMatchObject({
      released: ['', '', '', 'b'],
      gibibytes: 3,
    });
  });

  it('sets a stored tier aside, to read it again later', () => {
    expect(schedule({ isStored: () => true, maxMemory: 2.5 * GIB })).toMatchObject({
      released: ['', '', 'a', 'bc'],
      gibibytes: 2,
    });
  });

  it('takes a slower engine where the fastest does not fit', () => {
    const candidates = [candidate('fast', 8 * GIB), candidate('lean', GIB)];
    expect(schedule({}, candidates).engines).toEqual(Array(4).fill('fast'));
    expect(schedule({ maxMemory: 4 * GIB }, candidates).engines).toEqual(Array(4).fill('lean'));
  });
});

describe('a solve', () => {
  it('is refused before it begins if it would break the limit on memory', async () => {
    const [game, shelf] = [await loadGame('teeko:size=6'), shelfOf()];
    const refusal = await solve(game, shelf.options({ maxMemory: 2 ** 28 })).catch((error) => error);
    expect(refusal).toMatchObject({
      code: 'too-large',
      message: expect.stringContaining('the limit is 256 MiB'),
    });
    expect((await planSolve(game, shelf.options({ maxMemory: 2 ** 28 }))).obstacle).toBe(refusal.message);
    expect(shelf.files.size).toBe(0);
  });

  it('fits in the memory that its refusal asks for, and in any more', async () => {
    const game = await loadGame('six-mens-morris');
    const planWithin = (maxMemory) => planSolve(game, shelfOf().options({ maxMemory, retain: false }));
    const { bytes } = await planWithin(1);
    for (const spare of [1, 2 ** 20, 2 ** 22, 2 ** 23])
      expect((await planWithin(bytes + spare)).obstacle).toBeNull();
  });

  it('reports each tier, and a share that rises to 1', async () => {
    const heard = [];
    await solve(await loadGame('tapatan'), { onProgress: (progress) => heard.push(progress) });
    const fractions = heard.map(({ fraction }) => fraction);
    expect(new Set(heard.map(({ task }) => task)).size).toBe(7);
    expect(fractions).toEqual(fractions.toSorted((x, y) => x - y));
    expect(fractions.at(-1)).toBe(1);
  });

  it.each(['matrix', 'general'])(
    'by the %s engine can be aborted in the middle of a tier',
    async (engine) => {
      const stopping = new AbortController();
      const tasks = new Set();
      function onProgress({ task }) {
        tasks.add(task);
        setTimeout(() => stopping.abort());
      }
      const solving = solve(await loadGame('teeko:goals=78'), {
        engine,
        onProgress,
        signal: stopping.signal,
      });
      await expect(solving).rejects.toMatchObject({ name: 'AbortError' });
      expect([...tasks]).toEqual(['4v4']);
    },
  );

  it('is done once for questions that come together', async () => {
    const [game, shelf] = [await loadGame('tapatan'), shelfOf()];
    const table = await openTable(game, shelf.options());
    await Promise.all([game.start, ...game.moves(game.start)].map((position) => table.value(position)));
    expect(shelf.solved).toHaveLength(7);
  });

  it('shows its tier and the time left', () => {
    expect(barText({ task: '4v4', fraction: 0.5 }, 20)).toMatch(/^█{12}░{12} 50% +20 s left +4v4$/);
  });
});

describe('a table on a web server', () => {
  it.each([true, false])('is probed over HTTP (with ranges: %s)', async (hasRanges) => {
    const game = await loadGame('teeko:size=4');
    const files = await filesOf(game);
    let sent = 0;
    const server = createServer(({ url, headers }, response) => {
      const file = files.get(url.slice(1));
      if (!file) return response.writeHead(404).end();
      const [first, last] = hasRanges ? headers.range.match(/\d+/g).map(Number) : [0, file.length];
      const body = file.subarray(first, last + 1);
      sent += body.length;
      if (hasRanges)
        response.writeHead(206, {
          'Content-Range': `bytes ${first}-${first + body.length - 1}/${file.length}`,
        });
      return response.end(body);
    });
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => server.close());

    const store = fileStore(httpFolder(`http://127.0.0.1:${server.address().port}/`), nodeCodec());
    const tier = tierNamed(game, '4v4');
    const position = tier.positionAt(100_000);
    const remote = await openTable(game, {
      store,
      onPlan: () => expect.unreachable('nothing needs solving'),
    });
    expect(await remote.value(position)).toEqual(await (await openTable(game)).value(position));
    expect(sent < files.get(fileOf(game, '4v4')).length).toBe(hasRanges);
  });
});

describe('engines that outlast a game', () => {
  it('give up their memory only if the next game has no room beside it', async () => {
    const [large, small] = [await loadGame('teeko:size=4'), await loadGame('tapatan')];
    const solvers = new Solvers({ count: 1 });
    onTestFinished(() => solvers.close());
    await solveWith(solvers, large, {});
    const kept = solvers.keptBytes;
    await solveWith(solvers, small, {});
    expect(solvers.keptBytes).toBeGreaterThanOrEqual(kept);
    const table = await solveWith(solvers, small, { maxMemory: (await planSolve(small)).bytes + kept / 2 });
    expect(solvers.keptBytes).toBeLessThan(kept / 2);
    expect(await table.value(small.start)).toEqual({ value: 'win', plies: 9 });
  });
});
