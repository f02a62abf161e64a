// What the stored files of a game with pieces rely on, in a few short hashes. It needs no table, so any game will do.
import { CompiledRules } from '../../src/compile/compiled-rules.ts';
import { withQuietLimit } from '../../src/core/quiet-limit.ts';
import { keysDefinition } from '../../src/spaces/keys/definition.ts';
import { canCompile } from '../../src/compile/compilation.ts';
import { programOf } from '../../src/program/source.ts';
import { Prover } from '../../src/search/prover.ts';
import { hashOf } from './pinned-indexes.ts';

const PLAYED_PLIES = 12;

/** The positions of one game. The order of the plain moves is part of the index `explored 1`, so it picks them. */
function playedPositions(game) {
  const plain = game.plain();
  const positions = [game.start];
  for (let moves; positions.length < PLAYED_PLIES && (moves = plain.moves(positions.at(-1))).length > 0;)
    positions.push(moves[(7 * positions.length + 3) % moves.length]);
  return positions;
}

/** The first definition under which a search looks for proofs. */
async function proofsDefinition(game) {
  const asked = [];
  const store = { open: () => ({ findProofs: async (definition) => void asked.push(definition) }) };
  await Prover.open(game, { store, useTables: false, tableBytes: 2 ** 10 });
  return asked[0];
}

export function pinsByInterpreter(game) {
  const turns = playedPositions(game).map((from) => ({ from, moves: game.plain().moves(from) }));
  return {
    definition: hashOf([keysDefinition(programOf(game))]),
    moves: hashOf(turns.flatMap(({ moves }) => moves.map(game.notation.format))),
    clock: hashOf([withQuietLimit(game, 10).identity]),
    resets: hashOf(turns.map(({ from, moves }) => moves.map((to) => game.resets(from, to)))),
  };
}

export async function compiledPinsOf(game) {
  const source = programOf(game);
  const rules = canCompile(source.facts.index()) && new CompiledRules(source);
  const keys = rules ? playedPositions(game).map((position) => rules.keyOf(position).slice()) : [];
  return {
    keys: hashOf(keys),
    levels: hashOf(keys.map((key) => rules.levelOf(key))),
    proofs: hashOf([await proofsDefinition(game)]),
  };
}
