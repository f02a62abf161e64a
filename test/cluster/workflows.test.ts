// The workflows against a model of a server's limits, which a real one would take minutes to reach.
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { solveTiers } from '../../src/cluster/workflows.ts';

const server = vi.hoisted(() => ({ state: undefined, activities: undefined, isTaken: undefined }));

vi.mock('@temporalio/workflow', async () => {
  const { AsyncLocalStorage } = await import('node:async_hooks');
  const current = new AsyncLocalStorage();
  class Afresh {
    constructor(readonly args) {}
  }
  /** Counts a command in the history of the current workflow, and among what is pending until `work` ends. */
  async function command(args, work) {
    const run = current.getStore() ?? server.state.top;
    const bytes = JSON.stringify(args).length;
    run.events += 6;
    run.pending++;
    run.pendingBytes += bytes;
    for (const figure of ['events', 'pending', 'pendingBytes'])
      server.state.most[figure] = Math.max(server.state.most[figure], run[figure]);
    try {
      await Promise.resolve();
      return await work();
    } finally {
      run.pending--;
      run.pendingBytes -= bytes;
    }
  }
  async function runChild(workflow, args) {
    for (;;) {
      try {
        return await current.run({ events: 0, pending: 0, pendingBytes: 0 }, workflow, ...args);
      } catch (error) {
        if (!(error instanceof Afresh)) throw error;
        args = JSON.parse(JSON.stringify(error.args));
      }
    }
  }
  const taken = Object.assign(new Error(), { name: 'WorkflowExecutionAlreadyStartedError' });
  const activity =
    (_, name) =>
    (...args) =>
      command(args, () => server.activities[name](...args));
  return {
    proxyActivities: () => new Proxy({}, { get: activity }),
    executeChild: (workflow, { workflowId, args }) =>
      command(args, () => (server.isTaken(workflowId) ? Promise.reject(taken) : runChild(workflow, args))),
    sleep: () => command([], () => {}),
    continueAsNew: (...args) => Promise.reject(new Afresh(args)),
    workflowInfo: () => ({
      workflowId: 'run',
      runId: '1',
      continueAsNewSuggested: current.getStore()?.events > 4096,
    }),
  };
});

const ORDER = { source: { kind: 'graph', name: 'large.dot', text: 'x'.repeat(1e6) } };
const jobOf = (name, more = {}) => ({ settings: {}, tier: name, fingerprint: name, after: [], ...more });

function expectWithinLimits() {
  const { events, pending, pendingBytes } = server.state.most;
  expect(pending).toBeLessThan(2000);
  expect(pendingBytes).toBeLessThan(4e6);
  expect(events).toBeLessThan(51_200);
}

describe('a run stays within the limits of a server', () => {
  beforeEach(() => {
    const zeros = () => ({ events: 0, pending: 0, pendingBytes: 0 });
    server.state = { top: zeros(), most: zeros() };
    server.isTaken = () => false;
  });

  it('with a large order and many tiers', async () => {
    server.activities = { solveTier: vi.fn<() => void>() };
    await solveTiers(
      ORDER,
      Array.from({ length: 1000 }, (_, tier) => jobOf(`tier ${tier}`)),
    );
    expect(server.activities.solveTier).toHaveBeenCalledTimes(1000);
    expectWithinLimits();
  });

  it('with rounds of many shards, each of which is solved once', async () => {
    const SHARDS = 10_000;
    const [histories, solved] = [[], []];
    server.activities = {
      beginRound: (_, history) => (histories.push([...history]) <= 2 ? SHARDS : 0),
      solveShard(_, history, shard) {
        solved.push(history.length * SHARDS + shard);
        return 1 + history.length;
      },
    };
    await solveTiers(ORDER, [jobOf('large', { shardSize: 1 })]);
    expect(histories).toEqual([[], [SHARDS], [SHARDS, 2 * SHARDS]]);
    expect(solved.sort((a, b) => a - b)).toEqual([...Array(2 * SHARDS).keys()]);
    expectWithinLimits();
  });

  it('while another run holds a tier for days', async () => {
    let minutes = 0;
    server.isTaken = (id) => id.endsWith('-tier-slow') && minutes++ < 10_000;
    server.activities = { solveTier: vi.fn<() => void>() };
    await solveTiers(ORDER, [jobOf('slow')]);
    expect(server.activities.solveTier).toHaveBeenCalledOnce();
    expectWithinLimits();
  });
});
