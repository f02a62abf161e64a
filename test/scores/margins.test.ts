import { describe, expect, it } from 'vitest';
import { perfectPlayer, probeTurn } from '../../src/analysis/players.ts';
import { Random } from '../../src/analysis/random.ts';
import { leadAt } from '../../src/core/game.ts';
import { memoryStore, solve, verify } from '../../src/index.ts';
import { programOf } from '../../src/program/source.ts';
import { checkCertificate } from '../../src/search/certificate.ts';
import { certify } from '../../src/search/certify.ts';
import { Prover } from '../../src/search/prover.ts';
import { graphOf, hasCycle, solvePlainly } from './plain.ts';
import { randomGraphGame, randomRulesGame } from './random-games.ts';

const SEED = Number(process.env.SEED ?? 28);
const MAX_POSITIONS = 900;

/** The first player's lead when two perfect players have finished, or have played for long. */
async function playedOut(table, random, plies) {
  const { game } = table;
  let position = game.start;
  for (let ply = 0; ply < plies && game.moves(position).length > 0; ply++)
    position = perfectPlayer(await probeTurn(table, position), random).position;
  const lead = game.moves(position).length === 0 ? game.ending(position).margin : leadAt(game, position);
  return (game.turn(position) === game.turn(game.start) ? lead : -lead) + 0;
}

/** Holds tables, searches, play and certificates to the plain solver. Returns whether the game has cycles. */
async function expectAgreement({ game, text }, random, engines) {
  const plain = game.plain?.() ?? game;
  const nodes = graphOf(plain, MAX_POSITIONS);
  if (!nodes) return undefined;
  solvePlainly(nodes);
  const keysOf = (positions) => new Set(positions.map(game.key));
  expect(
    nodes.map(({ position }) => keysOf(game.moves(position))),
    text,
  ).toEqual(nodes.map(({ moves }) => keysOf(moves.map(({ position }) => position))));
  if (programOf(game)?.facts.mustEnd()) expect(hasCycle(nodes), text).toBe(false);
  for (const engine of engines) {
    const store = memoryStore();
    const table = await solve(game, { engine, store });
    const margins = [];
    for (const { position } of nodes) margins.push((await table.value(position)).margin);
    expect(margins, text).toEqual(nodes.map(({ margin }) => margin));
    expect(await playedOut(table, random, 60), text).toBe(nodes[0].margin);
    if (engine === undefined)
      expect(
        (await verify(game, { store })).tiers.filter(({ state }) => state !== 'sound'),
        text,
      ).toEqual([]);
    const prover = await Prover.open(game, { engine, useTables: false, tableBytes: 2 ** 20 });
    for (const { position, margin } of [nodes[0], ...Array.from({ length: 6 }, () => random.pick(nodes))])
      expect((await prover.prove(position)).margin, text).toBe(margin);
    const lines = await certify(prover, game.start, (await prover.prove()).value);
    expect(await checkCertificate(game, lines.join('\n')), text).toMatchObject({
      sound: true,
      margin: nodes[0].margin,
    });
  }
  return hasCycle(nodes);
}

describe('margins', () => {
  it.each([
    ['rules', randomRulesGame, 16, [undefined, 'general']],
    ['modules', randomGraphGame, 60, [undefined]],
  ])(
    'are those of a solver that carries the score, in random %s with and without cycles',
    async (_, draw, runs, engines) => {
      const random = new Random(SEED);
      const cyclic = [];
      for (let run = 0; run < Number(process.env.RUNS ?? runs); run++)
        cyclic.push(await expectAgreement(draw(random), random, engines));
      expect(cyclic).toContain(true);
      expect(cyclic).toContain(false);
    },
  );
});
