// Probes a second, through the library, on one core: node bench/probes.js [GAME]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { loadGame, openTable, probe, solve } from 'retrosolve/node';
import { secondsFor } from './processor-time.js';

const PROBES = 200_000;
/** So few that nearly each one meets a block that is still packed. */
const COLD_PROBES = 50;
const MAX_PLIES = 60;

let state = 1999;
function below(limit) {
  state = (state * 48_271) % (2 ** 31 - 1);
  return Math.floor((state / (2 ** 31 - 1)) * limit);
}

function atRandom(space, count) {
  const tiers = [...new Set(space.sections().map(({ tier }) => tier))];
  const total = tiers.reduce((sum, { size }) => sum + size, 0);
  const positions = [];
  while (positions.length < count) {
    let index = below(total);
    const tier = tiers.find(({ size }) => (index -= size) < 0);
    const position = tier.positionAt(index + tier.size);
    if (position !== undefined) positions.push(position);
  }
  return positions;
}

function alongGames(game, count) {
  const positions = [];
  for (let position = game.start, plies = 0; positions.length < count;) {
    positions.push(position);
    const moves = ++plies < MAX_PLIES ? game.moves(position) : [];
    [position, plies] = moves.length > 0 ? [moves[below(moves.length)], plies] : [game.start, 0];
  }
  return positions;
}

function secondsToAsk(positions, ask) {
  return secondsFor(async () => {
    for (const position of positions) await ask(position);
  });
}

function report(what, count, seconds) {
  console.log(
    `${Number((count / seconds).toPrecision(2))
      .toLocaleString('en')
      .padStart(10)}  ${what}`,
  );
}

const game = await loadGame(process.argv[2] ?? 'teeko');
const options = { tables: mkdtempSync(join(tmpdir(), 'retrosolve-bench-')), threads: 1 };
try {
  const { space } = await solve(game, options);
  const [random, played] = [atRandom(space, PROBES), alongGames(game, PROBES)];
  console.log(`Probes of ${game.title}, for each second of processor time:`);

  for (const [order, positions] of Object.entries({ 'at random': random, 'along random games': played })) {
    const table = await openTable(game, options);
    report(`${order}, from the files`, PROBES, await secondsToAsk(positions, (one) => table.value(one)));
    const loaded = await table.load();
    report(`${order}, loaded`, PROBES, await secondsFor(() => positions.forEach((one) => loaded.value(one))));
  }

  const [table, some] = [await openTable(game, options), played.slice(0, PROBES / 20)];
  report(
    'along random games, with every move ranked',
    some.length,
    await secondsToAsk(some, (one) => probe(table, one)),
  );

  let [seconds, count] = [0, 0];
  for (; count < PROBES / 50; count += COLD_PROBES) {
    const cold = await openTable(game, options);
    await cold.value(game.start);
    seconds += await secondsToAsk(random.slice(count, count + COLD_PROBES), (one) => cold.value(one));
  }
  report('at random, from the files, with nothing cached', count, seconds);
} finally {
  rmSync(options.tables, { recursive: true });
}
