// The whole language against brute force. SEED and RUNS choose other games, and more.
import { describe, expect, it } from 'vitest';
import { Random } from '../../src/analysis/random.ts';
import { programOf } from '../../src/program/source.ts';
import { keyOf } from '../../src/program/position.ts';
import { methodFor } from '../../src/search/compiled-search.ts';
import { BY_TURNS } from '../../src/search/code/turns.ts';
import { randomGame } from '../random-language.ts';
import { gameOf } from '../random-rules.ts';
import * as checks from './checks.ts';

async function forEachGame(family, runs: number, check) {
  const first = Number(process.env.SEED ?? 1);
  for (let seed = first; seed < first + Number(process.env.RUNS ?? runs); seed++) {
    const { game, text } = randomGame(seed, family);
    try {
      await check(game, text, seed);
    } catch (error) {
      if ((error.cause ?? error).code !== 'too-large')
        throw new Error(`seed ${seed}: ${error.message}\n${text}`, { cause: error });
    }
  }
}

function checkSample(game, count: number) {
  const nodes = checks.sampleOf(game, count);
  checks.checkLocalFacts(game, nodes);
  checks.checkCompiledCode(game, nodes);
  checks.checkTexts(game, nodes.slice(0, count / 4));
  checks.checkSymmetries(game, nodes.slice(0, count / 2));
  return nodes.length;
}

/** The file with one value left out, or changed for another of the file's. */
function mutated(text: string, random: Random) {
  const file = JSON.parse(text);
  const places = [];
  const visit = (parent) =>
    Object.entries(parent).forEach(([key, value]) => {
      places.push({ parent, key, value });
      if (typeof value === 'object' && value !== null) visit(value);
    });
  visit(file);
  const { parent, key, value } = random.pick(places);
  if (typeof value === 'number') parent[key] += random.pick([1, -1]);
  else if (typeof value === 'boolean') parent[key] = !value;
  else if (typeof value === 'string' && /own|enemy|<|\|/.test(value))
    parent[key] = value.replace(
      /own|enemy|<|\|/,
      (word) => ({ own: 'enemy', enemy: 'own', '<': '>', '|': '&' })[word],
    );
  else if (Array.isArray(value)) value.reverse();
  else delete parent[key];
  return JSON.stringify(file);
}

describe('random rules', () => {
  it('in which pieces advance have no cycle where they must end, and no way back from a reset', async () => {
    const seen = { ending: 0, steps: 0 };
    await forEachGame('advancing', 30, (game) => {
      const graph = checks.graphOf(game, 150);
      checks.checkLocalFacts(game, graph.expanded);
      const { mustEnd, steps } = checks.checkGlobalFacts(game, graph);
      seen.ending += Number(mustEnd);
      seen.steps += steps;
    });
    expect([seen.ending > 3, seen.steps > 5]).toEqual([true, true]);
  });

  it.each([
    ['with every key', 'small', 16],
    ['with plain moves', 'plain', 4],
    ['played for points', 'scored', 5],
  ])('%s have the moves, facts and values that the interpreter gives', async (_, family, runs) => {
    const seen = { positions: 0, solved: 0 };
    await forEachGame(family, runs, async (game) => {
      seen.positions += checkSample(game, 32);
      const graph = checks.graphOf(game, 400);
      checks.checkLocalFacts(game, graph.expanded);
      checks.checkGlobalFacts(game, graph);
      if (graph.isWhole) await checks.checkValues(game, graph);
      seen.solved += Number(graph.isWhole);
    });
    expect([seen.positions > 5 * runs, seen.solved > runs / 4]).toEqual([true, true]);
  });

  it('on large boards have the moves and facts that the interpreter gives', async () => {
    let positions = 0;
    await forEachGame('wide', 5, (game) => void (positions += checkSample(game, 12)));
    expect(positions).toBeGreaterThan(20);
  });

  it('of drops have the same values by every method of search', async () => {
    let special = 0;
    await forEachGame('drops', 14, async (game) => {
      const graph = checks.graphOf(game, 1500);
      checks.checkGlobalFacts(game, graph);
      if (graph.isWhole) await checks.checkValues(game, graph);
      special += Number(graph.isWhole && methodFor(programOf(game).program) !== BY_TURNS);
    });
    expect(special).toBeGreaterThan(2);
  });

  it('have the same moves and endings wherever a small change leaves their fingerprint alone', async () => {
    const seen = { same: 0, other: 0 };
    await forEachGame('small', 12, (game, text, seed) => {
      const [random, source] = [new Random(seed), programOf(game)];
      const spelled = ({ interpreter }, position) => {
        const moves = interpreter.turns(position).map((turn) => keyOf(turn.position));
        return moves.length > 0 ? new Set(moves) : interpreter.ending(position).outcome;
      };
      const positions = checks.sampleOf(game, 24).map(({ position }) => source.translate(position));
      for (const changed of Array.from({ length: 6 }, () => mutated(text, random))) {
        const other = changed !== text && gameOf(changed);
        const isSame = other && programOf(other).identity() === source.identity();
        if (other) seen[isSame ? 'same' : 'other']++;
        if (!isSame) continue;
        expect(programOf(other).program.start, changed).toEqual(source.program.start);
        for (const position of positions)
          expect(spelled(programOf(other), position), changed).toEqual(spelled(source, position));
      }
    });
    expect(Math.min(seen.same, seen.other)).toBeGreaterThan(3);
  });
});
