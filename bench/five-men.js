// Predicts the time for all five-man chess on a cluster: node bench/five-men.js [ENDING...]
// It solves a few endings tier by tier on one core, as a worker does, and plays the whole tier graph through with
// those costs. That takes a few minutes and 3 GiB.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { listTables, loadGame, openTable, planSolve, solve } from 'retrosolve/node';
import { secondsFor } from './processor-time.js';

const USUAL_SAMPLE = ['KRPvKR', 'KNNvKP'];
const MACHINES = [1, 8, 64];
/** An allowance for handing a tier to a worker. */
const SECONDS_TO_DISPATCH = 0.25;

const sum = (items, amountOf) => items.reduce((total, item) => total + amountOf(item), 0);
const sizeOf = (tiers) => sum(tiers, ({ size }) => size);
const hasPawns = ({ name }) => name.includes('P');

/** For each tier: the time to read its dependencies, solve it and save it, and the time to read it back. */
async function measure(endings, tiers, options) {
  const costs = new Map();
  for (const ending of endings) {
    for (const { name } of (await planSolve(await loadGame(`chess:${ending}`), options)).tiers) {
      const game = await loadGame(`chess:${name}`);
      const solving = await secondsFor(() => solve(game, options));
      const table = await openTable(game, options);
      const reading = await secondsFor(() => table.tierValues(table.space.sections()[0].tier));
      costs.set(
        tiers.find((tier) => tier.name === name),
        { solving, reading },
      );
      if (name.length > 5) console.log(`${name.padEnd(7)} ${solving.toFixed(1).padStart(6)} s`);
    }
  }
  return costs;
}

/** A tier that was not measured costs as much for each position as the measured ones of its kind. */
function costModel(costs) {
  const measured = [...costs.keys()];
  const readingRate = sum(measured, (tier) => costs.get(tier).reading) / sizeOf(measured);
  const readingOf = (tier) => readingRate * sizeOf(tier.dependencies());
  const [pawnless, withPawns] = [false, true].map((kind) => {
    const alike = measured.filter((tier) => hasPawns(tier) === kind);
    return sum(alike, (tier) => costs.get(tier).solving - readingOf(tier)) / sizeOf(alike);
  });
  const [reading, without, within] = [readingRate, pawnless, withPawns].map((rate) =>
    (1e9 * rate).toFixed(1),
  );
  console.log(
    `For each position: ${reading} ns to read; ${without} ns to solve and save, or ${within} ns with pawns.`,
  );
  return (tier) =>
    SECONDS_TO_DISPATCH +
    (costs.get(tier)?.solving ?? readingOf(tier) + tier.size * (hasPawns(tier) ? withPawns : pawnless));
}

/** Tiers queue in the order in which they become ready, and each goes to the first machine that is free. */
function secondsOn(machines, tiers, costOf) {
  const [freeAt, doneAt] = [Array(machines).fill(0), new Map()];
  const readyAt = (tier) => Math.max(0, ...tier.dependencies().map((below) => doneAt.get(below) ?? Infinity));
  while (doneAt.size < tiers.length) {
    const waiting = tiers.filter((tier) => !doneAt.has(tier));
    const next = waiting.reduce((first, tier) => (readyAt(tier) < readyAt(first) ? tier : first));
    freeAt.sort((a, b) => a - b);
    freeAt[0] = Math.max(freeAt[0], readyAt(next)) + costOf(next);
    doneAt.set(next, freeAt[0]);
  }
  return Math.max(...freeAt);
}

const { space } = await loadGame('chess:men=5');
const graph = new Set(space.sections().map(({ tier }) => tier));
for (const tier of graph) for (const below of tier.dependencies()) graph.add(below);
const tiers = [...graph];

const options = { tables: mkdtempSync(join(tmpdir(), 'retrosolve-bench-')), threads: 1, retain: false };
try {
  const costs = await measure(process.argv.length > 2 ? process.argv.slice(2) : USUAL_SAMPLE, tiers, options);
  const share = sizeOf([...costs.keys()]) / sizeOf(tiers);
  console.log(
    `Measured ${costs.size} of ${tiers.length} tiers, with ${(100 * share).toFixed(1)}% of the positions.`,
  );
  const costOf = costModel(costs);
  console.log(`Predicted size: ${((await listTables(options)).bytes / share / 2 ** 30).toFixed(1)} GiB`);
  for (const machines of [...MACHINES, tiers.length])
    console.log(`Predicted on ${machines}: ${(secondsOn(machines, tiers, costOf) / 60).toFixed(1)} minutes`);
} finally {
  rmSync(options.tables, { recursive: true });
}
