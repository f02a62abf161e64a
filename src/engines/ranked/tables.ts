// Writes the tables that describe a layer and its index to the kernel. kernel/layout.ts explains each field.
import type { Pattern } from '../../core/placement.ts';
import {
  BLOCK_ENTRIES,
  ClassTables,
  LANES,
  LayerTables,
  MOVER_JOINS,
  OPPONENT_JOINS,
  PatternMasks,
  Step,
  SubsetTables,
  type Exports,
} from '../../generated/ranked-layout.ts';
import { endingTests, impossibleGoals, outcomeOf } from '../../spaces/tokens/goals.ts';
import type { Layer } from '../../spaces/tokens/layers.ts';
import type { Rules } from '../../spaces/tokens/model.ts';
import { ANYTHING } from '../../program/patterns.ts';
import { oneWayFlags } from '../../spaces/tokens/resets.ts';
import { binomial } from '../../spaces/tokens/families.ts';
import type { SetClasses } from '../../spaces/tokens/set-classes.ts';
import type { RulesSpace } from '../../spaces/tokens/space.ts';
import { bannedPoints, isUnconditional, stepsOf } from '../../spaces/tokens/steps.ts';
import type { Kernel } from '../../wasm/kernel.ts';
import { packStructs, type Fields } from '../../wasm/struct.ts';
import { maskOf } from '../../compile/bits.ts';
import type { WorkingPalette } from './palette.ts';

export type RankedKernel = Kernel<Exports>;

export const MAX_POINTS = 64;
export const MAX_MILLS = 64;
/** Ranks among up to so many places are read from two tables. */
const MAX_TABLED_PLACES = 26;

export function pitchOf(entries: number): number {
  return BLOCK_ENTRIES * Math.ceil(entries / BLOCK_ENTRIES);
}

/** The number of the sets that a move of the layer leaves, against one set of the opponent. */
export function successorsPerRow({ rules }: RulesSpace, { mover, opponent, moverHand }: Layer): number {
  return binomial(rules.neighbours.length - opponent, mover + Math.min(1, moverHand));
}

/** What a thread needs for the row that it works on. */
export function scratchBytes(space: RulesSpace, layer: Layer): number {
  const { length } = space.rules.neighbours;
  const left = layer.quiet?.opponent ?? layer.mover;
  const lengths = [
    binomial(length - layer.opponent, layer.mover),
    successorsPerRow(space, layer),
    binomial(length - left, layer.opponent),
    binomial(length - left, Math.max(0, layer.opponent - 1)),
  ];
  return (
    64 *
    Math.ceil(
      (2 ** 15 + 16 * length ** 2 + LANES * pitchOf(lengths[0]) + 4 * pitchOf(Math.max(...lengths))) / 64,
    )
  );
}

export function subsetBytes(places: number, tokens: number): number {
  return (8 + 4 * tokens) * binomial(places, tokens) + 2 ** 17;
}

/** The tables of `LayerTables.bitTables`, which do for a byte what the processor's deposit and extract instructions do. */
function makeBitTables(): Uint8Array {
  const tables = new Uint8Array(2 ** 17);
  for (let at = 256; at < 2 ** 16; at++) {
    const mask = at >> 8;
    const byte = at & 255;
    const lowest = mask & -mask;
    const rest = 256 * (mask & (mask - 1));
    tables[at] = tables[rest + (byte >> 1)] | (byte & 1 ? lowest : 0);
    tables[2 ** 16 + at] = (tables[2 ** 16 + rest + byte] << 1) | (byte & lowest ? 1 : 0);
  }
  return tables;
}

let bitTables: Uint8Array | undefined;

/** For each chunk and each byte, the union of the `size` words that each of its points has in `ofPoints`. */
function byChunks(ofPoints: Uint32Array, size: number): Uint32Array {
  const table = new Uint32Array(32 * ofPoints.length);
  for (let at = 0; at < table.length / size; at++) {
    const point = 8 * (at >> 8) + 31 - Math.clz32(at & -at & 255);
    for (let word = 0; (at & 255) > 0 && word < size; word++)
      table[size * at + word] = table[size * (at & (at - 1)) + word] | ofPoints[size * point + word];
  }
  return table;
}

export function classBytes({ family, count, group }: SetClasses): number {
  return 4 * family.size + count * (16 + 8 * group.order);
}

/** What goes into the kernel's `PatternMasks`. */
interface Masks {
  readonly pattern: Pattern;
  readonly symbol?: number;
  readonly joiner?: number;
}

type LayerFields<Names extends keyof typeof LayerTables.words> = Pick<Fields<typeof LayerTables>, Names>;

/** What ends the game or makes a position impossible, as the mover sees it. The first that holds counts. */
function endingsOf(rules: Rules, layer: Layer, working: WorkingPalette): Masks[] {
  const tests = [
    ...impossibleGoals(rules, layer.side).map((goal) => ({
      goal,
      ofMover: true,
      verdict: 'impossible' as const,
    })),
    ...endingTests(rules, layer.side).map((test) => ({ ...test, verdict: outcomeOf(test) })),
  ];
  return tests.flatMap(({ goal, ofMover, verdict }): Masks[] => {
    const symbol = working.ofEnding(verdict);
    if (goal.kind === 'connections') {
      const joiner = ofMover ? MOVER_JOINS : OPPONENT_JOINS;
      return goal.connections.map(({ from, to }) => ({
        pattern: { own: from, enemy: to, empty: [] },
        symbol,
        joiner,
      }));
    }
    const tokens = ofMover ? layer.mover + layer.moverHand : layer.opponent + layer.opponentHand;
    const patterns = goal.kind === 'patterns' ? goal.patterns : tokens < goal.than ? [ANYTHING] : [];
    return patterns.map((pattern) => ({
      pattern: ofMover ? pattern : { ...pattern, own: pattern.enemy, enemy: pattern.own },
      symbol,
    }));
  });
}

/** Writes each table once, in memory that lasts for one tier. */
export class Tables {
  readonly #kernel: RankedKernel;
  readonly #space: RulesSpace;
  readonly #addresses = new Map<string, number>();

  constructor(kernel: RankedKernel, space: RulesSpace) {
    this.#kernel = kernel;
    this.#space = space;
  }

  #once(name: string, write: () => number): number {
    if (!this.#addresses.has(name)) this.#addresses.set(name, write());
    return this.#addresses.get(name)!;
  }

  get #width(): number {
    return 8 * Math.max(3, Math.ceil(this.#space.rules.neighbours.length / 8));
  }

  /** Sets of so many tokens on the points that so many others leave. Without `isListed` they can only be ranked. */
  subsets(tokens: number, others: number, isListed = true): number {
    const kernel = this.#kernel;
    const places = this.#space.rules.neighbours.length - others;
    const choose = this.#once('choose', () => {
      const terms = new Uint32Array(MAX_POINTS ** 2).map((_, place) => (place < MAX_POINTS ? place : 0));
      for (let at = MAX_POINTS; at < terms.length; at++)
        if (at % MAX_POINTS > 0) terms[at] = terms[at - 1] + terms[at - 1 - MAX_POINTS];
      return kernel.upload(terms);
    });
    return this.#once(`${tokens} of ${places} ${isListed}`, () => {
      const count = binomial(places, tokens);
      const tabled = places <= MAX_TABLED_PLACES ? places : 0;
      const address = kernel.uploadStruct(SubsetTables, {
        tokens,
        count,
        choose,
        sets: isListed ? kernel.allocate(8 * count) : 0,
        smaller: isListed ? kernel.allocate(4 * count * tokens) : 0,
        tabledPlaces: tabled,
      });
      kernel.allocate(kernel.exports.rankTableBytes(tabled));
      kernel.exports.fillSubsets(address);
      return address;
    });
  }

  classes(tokens: number): number {
    return this.#once(`classes of ${tokens}`, () => this.#writeClasses(this.#space.classes(tokens)));
  }

  #writeClasses({ family, group, count, tables }: SetClasses): number {
    const kernel = this.#kernel;
    const { order, permutations } = group;
    const addresses = [4 * family.size, 16 * count, 8 * order * count].map((bytes) => kernel.allocate(bytes));
    const [classOf, representatives, images] = [family.size, 4 * count, 2 * order * count].map((length, i) =>
      new Uint32Array(kernel.buffer, addresses[i], length).fill(0),
    );
    for (let rank = 0; rank < family.size; rank++)
      classOf[rank] = (tables.classOf[rank] << 8) | tables.toRepresentative[rank];
    const board = new Uint32Array(BigUint64Array.of(maskOf(permutations[0])).buffer);
    const points = new Int32Array(family.tokens);
    const stabilisers = [0];
    for (let number = 0; number < count; number++) {
      family.unrank(tables.representatives[number], points);
      for (let symmetry = 0; symmetry < order; symmetry++) {
        for (let token = 0; token < points.length; token++) {
          const point = permutations[symmetry][points[token]];
          images[2 * (number * order + symmetry) + (point >> 5)] |= 1 << point;
        }
      }
      for (let half = 0; half < 2; half++)
        representatives[4 * number + half] = board[half] ^ images[2 * number * order + half];
      if (!tables.isSymmetric[number]) continue;
      representatives[4 * number + 2] = stabilisers.length;
      stabilisers.push(...tables.stabilisers.get(number)!, 0);
    }
    return kernel.uploadStruct(ClassTables, {
      subsets: this.subsets(family.tokens, 0, false),
      symmetries: order,
      classOf: addresses[0],
      representatives: addresses[1],
      stabilisers: kernel.upload(Uint8Array.from(stabilisers)),
      images: addresses[2],
      products: this.#once('products', () =>
        kernel.upload(
          new Uint8Array(order ** 2).map((_, at) => group.compose(Math.floor(at / order), at % order)),
        ),
      ),
    });
  }

  #words(words: readonly bigint[]): number {
    return this.#kernel.upload(BigUint64Array.from(words));
  }

  /** The addresses at which the patterns begin and end. */
  #patterns(patterns: readonly Masks[]): [number, number] {
    const structs = patterns.map(({ pattern: { own, enemy, empty }, symbol = 0, joiner = 0 }) => ({
      mover: maskOf(own),
      opponent: maskOf(enemy),
      empty: maskOf(empty),
      symbol,
      joiner,
    }));
    const begin = this.#kernel.upload(packStructs(PatternMasks, structs));
    return [begin, begin + PatternMasks.bytes * structs.length];
  }

  #steps(layer: Layer): LayerFields<'steps' | 'stepWords' | 'stepsAt' | 'conditional' | 'oneWay'> {
    const { side, mover, moverHand, quiet } = layer;
    const steps = quiet && moverHand === 0 ? stepsOf(this.#space.rules, side, mover) : [];
    const stepWords = Math.ceil(steps.length / 64);
    const stepsAt = new Uint32Array(4 * this.#width * stepWords);
    const conditional = new Uint32Array(2 * stepWords);
    const structs = steps.map((step, number) => {
      [step.from, step.to].forEach(
        (point, end) =>
          (stepsAt[4 * (this.#width * (number >> 6) + point) + 2 * end + ((number >> 5) & 1)] |= 1 << number),
      );
      const { from, to } = step;
      if (isUnconditional(step)) return { from, to, patterns: 0, patternsEnd: 0 };
      conditional[number >> 5] |= 1 << number;
      const [patterns, patternsEnd] = this.#patterns(step.when.map((pattern) => ({ pattern })));
      return { from, to, patterns, patternsEnd };
    });
    const oneWay = new Uint32Array(2 * stepWords);
    oneWayFlags(this.#space.rules, layer).forEach(
      (flag, number) => (oneWay[number >> 5] |= Number(flag) << number),
    );
    const upload = (words: Uint32Array): number => this.#kernel.upload(words);
    return {
      steps: upload(packStructs(Step, structs)),
      stepWords,
      stepsAt: upload(byChunks(stepsAt, 4)),
      conditional: upload(conditional),
      oneWay: upload(oneWay),
    };
  }

  #mills(mills: Rules['mills']): LayerFields<'mills' | 'millsWithin'> {
    const through = new Uint32Array(2 * this.#width);
    mills.forEach((mill, number) =>
      mill.forEach((point) => (through[2 * point + (number >> 5)] |= 1 << number)),
    );
    const touching = byChunks(through, 2);
    const all = new Uint32Array(BigUint64Array.of(maskOf(mills.keys())).buffer);
    // The mills within some points are those that touch none of the others.
    const within = touching.map((_, at) => all[at & 1] & ~touching[at ^ (2 * 255)]);
    return { mills: this.#words(mills.map(maskOf)), millsWithin: this.#kernel.upload(within) };
  }

  #writeNeighbours(): number {
    const touched = new BigUint64Array(this.#width);
    touched.set(this.#space.rules.neighbours.map(maskOf));
    return this.#kernel.upload(byChunks(new Uint32Array(touched.buffer), 2));
  }

  layer(layer: Layer, working: WorkingPalette): number {
    const kernel = this.#kernel;
    const { rules } = this.#space;
    const { side, mover, opponent, moverHand, quiet, capture } = layer;
    const [endings, endingsEnd] = this.#patterns(endingsOf(rules, layer, working).reverse());
    const bytes = scratchBytes(this.#space, layer);
    return kernel.uploadStruct(LayerTables, {
      own: this.subsets(mover, opponent),
      left: this.subsets(quiet?.opponent ?? mover, opponent),
      opponents: this.classes(opponent),
      width: this.#width,
      bitTables: this.#once('bits', () => kernel.upload((bitTables ??= makeBitTables()))),
      ...this.#mills(capture ? rules.mills : []),
      drops: moverHand > 0 ? this.#words([~maskOf(bannedPoints(rules, side, moverHand))]) : 0,
      ...this.#steps(layer),
      endings,
      endingsEnd,
      neighbours: this.#once('neighbours', () => this.#writeNeighbours()),
      scratch: kernel.allocate(kernel.pool.size * bytes),
      scratchBytes: bytes,
    });
  }
}
