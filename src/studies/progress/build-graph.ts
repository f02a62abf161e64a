import { OUTCOME_SIGNS } from '../../core/ordering.ts';
import type { SelectedSection, Selection } from '../../analysis/selection.ts';
import { between, checkArguments } from '../../core/arguments.ts';
import { requirePlainValues } from '../../core/quiet-limit.ts';
import type { Symbols, Tier } from '../../core/space.ts';
import { DEFAULT_MEMORY } from '../../core/memory.ts';
import { makeTick, type Supervision } from '../../core/supervision.ts';
import type { LoadedTable, Table } from '../../core/table.ts';
import type { Player } from '../../core/value.ts';
import { DigraphBuilder } from '../../graph/digraph.ts';
import { NumberList } from '../../graph/list.ts';
import { DEFENDER, depthsOf, drawingSpoil, LOSES, OVER, SPOILS, WINNER, type WinGraph } from './graph.ts';
import {
  bytesOf,
  estimateSize,
  forEachDecided,
  canonicaliser,
  loadSelection,
  noWinError,
  requireRoom,
  winnerChooses,
  winnerOf,
  type Size,
} from './positions.ts';

/** `side` is the winner. */
export interface WinGraphOptions extends Selection, Supervision {
  /** In bytes, 4 GiB by default. A larger graph is refused. */
  readonly maxMemory?: number;
}

/** The bytes for each node and each arc, including the reversed arcs and the vectors that an analysis adds. */
const FOOTPRINT = { nodes: 120, arcs: 8 };
const NODES_PER_TICK = 2048;

/** What the builder knows of one tier. */
interface TierState<P> {
  readonly tier: Tier<P>;
  readonly number: number;
  readonly symbols: Symbols;
  /** For each symbol, 1 if the player to move wins, -1 if that player loses, and 0 for a draw. */
  readonly signs: Int8Array;
  readonly plies: Uint32Array;
  /** For each index, 0 until it is met. Then 1 + its node or, if it is drawn, 1 + its spoil. */
  readonly entries: Uint32Array;
}

/** Numbers the classes as they are met. */
class Nodes<P> {
  readonly plies = new NumberList();
  readonly canonicalOf: (position: P) => P;
  readonly #table: LoadedTable<P>;
  readonly #states: TierState<P>[] = [];
  readonly #stateOf = new Map<Tier<P>, TierState<P>>();
  readonly #tierNumbers = new NumberList();
  readonly #indexes = new NumberList();

  constructor(table: LoadedTable<P>) {
    this.#table = table;
    this.canonicalOf = canonicaliser(table);
  }

  stateOf(tier: Tier<P>): TierState<P> {
    let state = this.#stateOf.get(tier);
    if (state) return state;
    const { palette, symbols } = this.#table.tierValues(tier);
    const signs = Int8Array.from(palette, (entry) => OUTCOME_SIGNS[entry?.value ?? 'draw']);
    const plies = Uint32Array.from(palette, (entry) => entry?.plies ?? 0);
    state = { tier, number: this.#states.length, symbols, signs, plies, entries: new Uint32Array(tier.size) };
    this.#states.push(state);
    this.#stateOf.set(tier, state);
    return state;
  }

  /** Only for a decided index. */
  meet(state: TierState<P>, index: number): number {
    if (state.entries[index] === 0) {
      this.#tierNumbers.push(state.number);
      this.#indexes.push(index);
      this.plies.push(state.plies[state.symbols[index]]);
      state.entries[index] = this.plies.length;
    }
    return state.entries[index] - 1;
  }

  find(position: P): number | undefined {
    const canonical = this.canonicalOf(position);
    const state = this.#stateOf.get(this.#table.space.tierOf(canonical)!);
    const index = state?.tier.indexOf(canonical) ?? 0;
    return state?.entries[index] && state.signs[state.symbols[index]] ? state.entries[index] - 1 : undefined;
  }

  positionAt(node: number): P {
    return this.#states[this.#tierNumbers.at(node)].tier.positionAt(this.#indexes.at(node))!;
  }

  signAt(node: number): number {
    const { signs, symbols } = this.#states[this.#tierNumbers.at(node)];
    return signs[symbols[this.#indexes.at(node)]];
  }
}

class Builder<P> {
  readonly nodes: Nodes<P>;
  readonly weights = new NumberList();
  readonly winners = new Set<Player | undefined>();
  readonly kinds = new NumberList();

  readonly spoils = new Float64Array(SPOILS.length);
  readonly arcs: DigraphBuilder;
  readonly #table: LoadedTable<P>;

  constructor(table: LoadedTable<P>, arcCapacity: number) {
    this.#table = table;
    this.arcs = new DigraphBuilder(0, arcCapacity);
    this.nodes = new Nodes(table);
  }

  select(index: number, weight: number, { section }: SelectedSection<P>, winner: Player | undefined): void {
    const { nodes, weights } = this;
    const { space } = this.#table;
    let { tier } = section;
    if (!space.bySymmetry) {
      const canonical = nodes.canonicalOf(section.positionAt(index));
      tier = space.tierOf(canonical)!;
      index = tier.indexOf(canonical);
    }
    const node = nodes.meet(nodes.stateOf(tier), index);
    if (node === weights.length) weights.push(0);
    weights.add(node, weight);
    this.winners.add(winner);
  }

  /** Nodes are expanded in the order of their numbers, so their arcs come out in order too. */
  expand(node: number): void {
    const { nodes, arcs, spoils } = this;
    const { game, space } = this.#table;
    const position = nodes.positionAt(node);
    const sign = nodes.signAt(node);
    const side = game.turn?.(position);
    const weight = node < this.weights.length ? this.weights.at(node) : 0;
    const moves = game.moves(position);
    let state: TierState<P> | undefined;
    for (const move of moves) {
      const next = nodes.canonicalOf(move);
      const tier = space.tierOf(next)!;
      if (state?.tier !== tier) state = nodes.stateOf(tier);
      const index = tier.indexOf(next);
      const reached = state.signs[state.symbols[index]];
      const isSameSide = side !== undefined && game.turn!(next) === side;
      if ((isSameSide ? reached : -reached) === sign) arcs.add(nodes.meet(state, index));
      else if (reached !== 0) spoils[LOSES] += weight;
      else if (weight > 0)
        spoils[(state.entries[index] ||= 1 + drawingSpoil(this.#table, next)) - 1] += weight;
    }
    arcs.endVertex();
    const value = { value: sign > 0 ? 'win' : 'loss', plies: 0 } as const;
    this.kinds.push(moves.length === 0 ? OVER : winnerChooses(game, position, value) ? WINNER : DEFENDER);
  }
}

function colouringsOf<P>(
  table: LoadedTable<P>,
  nodes: Nodes<P>,
  winners: Set<Player | undefined>,
  node: number,
): P[] {
  const { game } = table;
  const position = nodes.positionAt(node);
  const winner = winnerOf(game, position, table.value(position));
  const isWanted = winners.has(winner);
  if (isWanted && winners.size === 1) return [position];
  const swapped = game.swapColours?.(position);
  if (swapped === undefined || nodes.find(swapped) !== node) return [position];
  return isWanted ? [position, swapped] : [swapped];
}

/** Builds the graph that all the analyses of progress read. */
export async function buildWinGraph<P>(
  source: Table<P>,
  options: WinGraphOptions = {},
): Promise<WinGraph<P>> {
  checkArguments(options, { maxMemory: between(0) });
  requirePlainValues(source.game, 'progress');
  const { maxMemory = DEFAULT_MEMORY, reachable } = options;
  const table = await loadSelection(source, options);
  const checkRoom = (size: Size): void => requireRoom(table.game, size, bytesOf(size, FOOTPRINT), maxMemory);
  // Play may reach far fewer positions than a sample suggests.
  const estimate = reachable ? { nodes: 0, arcs: 0 } : await estimateSize(source, table, options);
  checkRoom(estimate);

  const builder = new Builder(table, 1.25 * estimate.arcs);
  const { nodes, winners, weights } = builder;
  await forEachDecided(source, options, builder.select.bind(builder));
  const tick = makeTick(options);
  for (let node = 0; node < nodes.plies.length; node++) {
    if (node % NODES_PER_TICK === 0) {
      checkRoom({ nodes: nodes.plies.length, arcs: builder.arcs.arcs });
      await tick('listing moves', node / nodes.plies.length);
    }
    builder.expand(node);
  }

  const kinds = Uint8Array.from(builder.kinds.items());
  if (!kinds.subarray(0, weights.length).includes(WINNER)) throw noWinError(table.game, options);
  const arcs = builder.arcs.finish();
  const plies = nodes.plies.items();
  return {
    table,
    kinds,
    arcs: { ...arcs, first: arcs.starts, to: arcs.targets },
    plies,
    maxMemory,
    depths: depthsOf(kinds, arcs, plies),
    weights: weights.items(),
    spoils: builder.spoils,
    positionsAt: (node) => colouringsOf(table, nodes, winners, node),
    nodeOf: (position) => nodes.find(position),
  };
}
