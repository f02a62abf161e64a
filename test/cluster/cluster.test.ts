import { copyFileSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { retrosolveJson, scratchFolder } from '../command-line.ts';
import { start, startRetrosolve } from '../running.ts';
import { freePort, TEMPORAL } from '../../scripts/temporal.js';
import { NAMESPACE, startServer } from './server.ts';

const MODULE = `export default {
  start: 30,
  key: (heap) => heap,
  moves: (heap) => [heap - 1, heap - 3, heap - 4].filter((left) => left >= 0),
  impartial: true,
};`;

const ENV = { TEMPORAL_NAMESPACE: NAMESPACE };
const [shared, local, files] = [scratchFolder(), scratchFolder(), scratchFolder()];
const workers = [];
let port, address, server;

const until = (condition) => vi.waitUntil(condition, { timeout: 90_000, interval: 10 });
const onCluster = (...args) =>
  startRetrosolve([...args, '--cluster', address, '--tables', shared, '--threads', '1', '--json'], ENV);
const eventsOf = ({ output }) =>
  output.stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
const isSolved = ({ event }) => event === 'solved';
/** Gives a function that lists the tiers solved from now on. Events are in order only within each worker. */
function watchSolving() {
  const seen = workers.map((worker) => eventsOf(worker).length);
  return () => workers.flatMap((worker, i) => eventsOf(worker).slice(seen[i])).filter(isSolved);
}
const digestsIn = (tables, game) =>
  retrosolveJson('tables', game, '--tables', tables).tables.map(({ options, tiers }) => [
    options,
    tiers.map(({ digest }) => digest),
  ]);

async function startWorker(...args) {
  const worker = onCluster('worker', ...args);
  workers.push(worker);
  await until(() => worker.output.stdout.includes('listening'));
  return worker;
}

async function answerOf(client) {
  const { status, stdout, stderr } = await client.ended;
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

async function countRuns() {
  const query = ['--query', "WorkflowType='solveTiers'", '--address', address, '--output', 'json'];
  return Number(JSON.parse((await start(TEMPORAL, ['workflow', 'count', ...query], ENV).ended).stdout).count);
}

// One story, told in order: each step finds the server and the workers as the last one left them.
describe.runIf(TEMPORAL || process.env.CI)(
  'a cluster (needs the `temporal` command)',
  { timeout: 240_000 },
  () => {
    // The general engine is slow enough for a worker to be caught in the middle of a tier.
    const SLOW = ['solve', 'teeko:size=4', '--engine', 'general'];

    beforeAll(async () => {
      if (!TEMPORAL) throw new Error('The `temporal` command is not installed: see .ci/run.');
      port = await freePort();
      address = `127.0.0.1:${port}`;
      server = await startServer(port);
      writeFileSync(join(files, 'heap.js'), MODULE);
    });

    it('says when no worker is listening', async () => {
      const client = onCluster(...SLOW);
      await until(() => client.output.stderr !== '');
      expect(client.output.stderr).toContain(
        `no worker is listening. Start one with "retrosolve worker --cluster ${address}"`,
      );
      await client.kill();
    });

    it('outlives a client and a worker that are killed, and gives the digests of a local solve', async () => {
      const solved = watchSolving();
      const client = onCluster(...SLOW);
      const doomed = await startWorker();
      await until(() => eventsOf(doomed).some(({ event }) => event === 'begun'));
      await doomed.kill();
      expect(eventsOf(doomed).at(-1)).toMatchObject({ event: 'begun', tier: '4v4' });
      await Promise.all([startWorker(), startWorker()]);

      expect(await answerOf(client)).toEqual(retrosolveJson('solve', 'teeko:size=4', '--tables', local));
      expect(digestsIn(shared, 'teeko')).toEqual(digestsIn(local, 'teeko'));
      expect(solved()).toHaveLength(9);
      expect(await countRuns()).toBe(1);
    });

    it('solves a tier once, though two commands need it at the same time', async () => {
      const solved = watchSolving();
      const games = ['teeko:size=4,goals=58', 'teeko:size=4,goals=58,dictated=1'];
      await Promise.all(games.map((game) => answerOf(onCluster('solve', game, '--engine', 'general'))));
      expect(solved().filter(({ tier }) => tier === '4v4')).toHaveLength(1);
      expect(new Set(solved().map(({ fingerprint }) => fingerprint)).size).toBe(solved().length);
    });

    it('sweeps as a single machine does', async () => {
      const sweep = ['sweep', 'mu-torere', '--over', 'restriction'];
      const solved = watchSolving();
      expect(await answerOf(onCluster(...sweep))).toEqual(retrosolveJson(...sweep, '--tables', local));
      expect(digestsIn(shared, 'mu-torere')).toEqual(digestsIn(local, 'mu-torere'));
      expect(solved()).toHaveLength(3);
    });

    it('solves each variant of a game with pieces as one job', async () => {
      const sweep = ['sweep', 'clobber:height=3', '--over', 'width=3,4'];
      const solved = watchSolving();
      expect(await answerOf(onCluster(...sweep))).toEqual(retrosolveJson(...sweep, '--tables', local));
      expect(digestsIn(shared, 'clobber')).toEqual(digestsIn(local, 'clobber'));
      await answerOf(onCluster('solve', 'clobber:width=4,height=3'));
      expect(solved().map(({ tier }) => tier)).toEqual(['all tiers', 'all tiers']);
    });

    it('shares the shards of one tier between two workers, one of which is killed', async () => {
      const game = 'nine-mens-morris:tokens=3';
      const survivors = workers.filter((worker) => eventsOf(worker).some(isSolved));
      await survivors[0].kill();
      const [doomed, solved] = [await startWorker(), watchSolving()];
      const client = onCluster('solve', game, '--shard-size', '100000');
      const isShardOf3v3 = ({ tier, shard }) => tier === '3v3' && shard !== undefined;
      await until(
        () =>
          eventsOf(doomed).filter(isSolved).some(isShardOf3v3) && eventsOf(doomed).at(-1).event === 'begun',
      );
      await doomed.kill();

      expect(await answerOf(client)).toEqual(retrosolveJson('solve', game, '--tables', local));
      expect(digestsIn(shared, game)).toEqual(digestsIn(local, game));
      expect(eventsOf(survivors[1]).filter(isSolved).some(isShardOf3v3)).toBe(true);
      expect(solved().filter(({ tier, shard }) => tier === '3v3' && shard === undefined)).toHaveLength(1);
      expect(readdirSync(shared).filter((name) => name.endsWith('.scratch'))).toEqual([]);
      await startWorker();
    });

    it.each([
      ['jul-gonu:size=3,quiet-limit=4', '300'],
      ['nine-mens-morris:tokens=3,quiet-limit=4', '200000'],
      ['checkers:material=KvK', '50'],
    ])('deals out the shards of %s', async (game, shardSize) => {
      const solved = watchSolving();
      const answer = await answerOf(onCluster('solve', game, '--shard-size', shardSize));
      expect(answer).toEqual(retrosolveJson('solve', game, '--tables', local));
      expect(digestsIn(shared, game)).toEqual(digestsIn(local, game));
      expect(solved().some(({ shard }) => shard > 0)).toBe(true);
    });

    it('sends a rules file as data, and outlives its server', async () => {
      const game = join(files, 'mine.yaml');
      writeFileSync(game, readFileSync('games/tapatan.yaml'));
      const solved = watchSolving();
      const client = onCluster('solve', game);
      await until(() => solved().length > 0);
      await server.kill();
      server = await startServer(port);
      expect(await answerOf(client)).toMatchObject({ value: 'win', plies: 9 });
      expect(solved()).toHaveLength(7);
    });

    it('sweeps a graph that is nearly as large as a message may be', async () => {
      const graph = join(files, 'long-names.dot');
      const nameOf = (node) => `${'n'.repeat(500)}${node}`;
      const arcs = Array.from({ length: 1000 }, (_, node) => `${nameOf(node)} -> ${nameOf(node + 1)};`);
      writeFileSync(graph, `digraph {\n${arcs.join('\n')}\n}`);
      const sweep = ['sweep', graph, '--over', 'quiet-limit=1..6'];
      const solved = watchSolving();
      expect(await answerOf(onCluster(...sweep))).toEqual(retrosolveJson(...sweep, '--tables', local));
      expect(solved()).toHaveLength(6);
    });

    it('gives a module only to a worker that was started with it', async () => {
      const client = onCluster('solve', join(files, 'heap.js'));
      await until(() => client.output.stderr.includes('no worker is listening'));
      expect(client.output.stderr).toContain('--module');
      const elsewhere = join(scratchFolder(), 'heap.js');
      copyFileSync(join(files, 'heap.js'), elsewhere);
      const trusting = await startWorker('--module', elsewhere);
      expect(await answerOf(client)).toMatchObject({ value: 'loss', grundy: 0 });
      expect(eventsOf(trusting).at(-1)).toMatchObject({ event: 'solved' });
      expect(await trusting.kill('SIGINT')).toMatchObject({ status: 0 });
    });

    it.each([[['solve', 'achi']], [['worker']]])(
      'ends %j in a namespace that the server lacks',
      async (command) => {
        const flags = ['--cluster', address, '--tables', shared];
        expect(
          await startRetrosolve([...command, ...flags], { TEMPORAL_NAMESPACE: 'chores' }).ended,
        ).toMatchObject({
          status: 2,
          stderr: expect.stringContaining('has no namespace "chores"'),
        });
      },
    );

    it('says so when the table directory is not shared', async () => {
      const client = startRetrosolve(
        ['solve', 'pong-hau-ki', '--cluster', address, '--tables', scratchFolder()],
        ENV,
      );
      expect(await client.ended).toMatchObject({
        status: 3,
        stderr: expect.stringContaining('the same shared directory'),
      });
    });
  },
);
