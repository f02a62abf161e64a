// The definitions of progress, applied to positions one by one, with no symmetry and no graph.
import { select } from '../../src/analysis/selection.ts';

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const mean = (numbers) => sum(numbers) / numbers.length;

/** `selected` are the decided positions, `won` those where the winner chooses, and `all` adds what follows. */
export async function plainWins(table, { side, ...selection } = {}) {
  const { game } = table;
  const loaded = await table.load();
  const known = new Map();
  function stateOf(position) {
    const key = game.key(position);
    if (!known.has(key)) {
      const { value, plies } = loaded.value(position);
      const moves = game.moves(position);
      const isWon = moves.length > 0 && plies !== null && (value === 'win') !== !!game.dictated?.(position);
      known.set(key, { position, value, plies, moves, isWon, turn: game.turn?.(position) });
    }
    return known.get(key);
  }
  const winnerOf = ({ value, turn }) => (value === 'win' ? turn : 1 - turn);
  const hasSameWinner = (from, to) =>
    to.plies !== null && (game.turn ? winnerOf(from) === winnerOf(to) : from.value !== to.value);

  const selected = [];
  for await (const { section, weightAt, positionsAt } of select(table, selection))
    for (let index = section.begin; index < section.end; index++)
      if (weightAt(index) > 0) selected.push(...positionsAt(index).map(stateOf));
  const decided = selected.filter(
    (state) => state.plies !== null && (side === undefined || side === winnerOf(state)),
  );
  const all = new Set(decided);
  for (const state of all) {
    state.next = state.moves.map(stateOf).filter((next) => hasSameWinner(state, next));
    for (const next of state.next) all.add(next);
  }
  const states = [...all].sort((a, b) => a.plies - b.plies);
  return { game, stateOf, all: states, selected: decided, won: decided.filter(({ isWon }) => isWon) };
}

const fastestOf = ({ next, plies }) => next.filter((state) => state.plies === plies - 1);

export function plainFreedom({ won }) {
  return {
    won: won.length,
    legal: mean(won.map(({ moves }) => moves.length)),
    keeping: mean(won.map(({ next }) => next.length)),
    fastest: mean(won.map((state) => fastestOf(state).length)),
    oneFastestShare: mean(won.map((state) => +(fastestOf(state).length === 1))),
    oneKeepingShare: mean(won.map(({ next }) => +(next.length === 1))),
  };
}

export function plainStaying({ all }) {
  const staying = new Set(all.filter(({ next }) => next.length > 0));
  for (let size; size !== staying.size;) {
    size = staying.size;
    for (const state of staying)
      if (!state.next[state.isWon ? 'some' : 'every']((next) => staying.has(next))) staying.delete(state);
  }
  return staying;
}

/** For each state, the winner's own moves to the end. */
export function plainDepths({ all }) {
  const depths = new Map(all.map((state) => [state, state.next.length === 0 ? 0 : Infinity]));
  for (let hasChanged = true; hasChanged;) {
    hasChanged = false;
    for (const state of all) {
      const after = state.next.map((next) => depths.get(next));
      const depth = state.isWon ? 1 + Math.min(...after) : Math.max(0, ...after);
      hasChanged ||= depth !== depths.get(state);
      depths.set(state, depth);
    }
  }
  return depths;
}

/** The chance that a winner who reads outcomes finishes within `cap` moves, from a won position. */
export function plainChance({ won }, defender, cap) {
  const memos = Array.from({ length: cap + 1 }, () => new Map());
  function chance(state, moves) {
    if (state.next.length === 0) return 1;
    if (state.isWon && moves === 0) return 0;
    const takesAny = state.isWon ? state.plies > 1 : defender === 'random';
    const left = moves - (state.isWon ? 1 : 0);
    if (!memos[moves].has(state))
      memos[moves].set(
        state,
        mean((takesAny ? state.next : fastestOf(state)).map((next) => chance(next, left))),
      );
    return memos[moves].get(state);
  }
  return mean(won.map((state) => chance(state, cap)));
}

/** The most moves that a winner can take who always enters the lowest class, and Infinity if there is a cycle. */
export function plainLongestPlay({ selected }, labelOf) {
  const lengths = new Map();
  function lengthFrom(state) {
    if (lengths.has(state)) return lengths.get(state);
    lengths.set(state, Infinity);
    const lowest = state.isWon && Math.min(...state.next.map(labelOf));
    const played = state.next.filter((next) => !state.isWon || labelOf(next) === lowest);
    let longest = 0;
    for (const next of played)
      if ((longest = Math.max(longest, lengthFrom(next))) === Infinity) return Infinity;
    lengths.set(state, longest + (state.isWon ? 1 : 0));
    return lengths.get(state);
  }
  return selected.reduce((most, state) => Math.max(most, lengthFrom(state)), 0);
}
