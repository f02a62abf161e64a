// The tiers of a rules-file game. A tier is one layer or, once both hands are empty, the two layers between
// which play goes back and forth. Where the colours are alike, layers that differ only in the side to move
// are then one part of a tier.
import { RetrosolveError } from '../../core/errors.ts';
import type { Section, Space, Tier } from '../../core/space.ts';
import type { GoalChecker } from './goals.ts';
import type { Layer, Layers } from './layers.ts';
import type { Rules } from './model.ts';
import { WORD_BITS } from '../../program/point-set.ts';
import { handsOf, type Position } from './position.ts';
import { oneWayFlags } from './resets.ts';
import { areColoursAlike } from './symmetries.ts';
import { Arrangements, type Scheme } from './arrangements.ts';
import { Definitions } from './definition.ts';
import { Stacks, Subsets } from './families.ts';
import { Group, SetClasses } from './set-classes.ts';

/** The indexes of one layer within a tier. */
export interface Part {
  readonly layer: Layer;
  readonly arrangements: Arrangements;
  readonly tier: Tier<Position>;
  readonly offset: number;
}

/** A tier of a rules file, with what the fast engines read of it. */
export interface RulesTier extends Tier<Position> {
  readonly space: RulesSpace;
  readonly parts: readonly Part[];
}

/** For the engines that take only the schemes of this index. */
export function asRulesTier(tier: Tier): RulesTier {
  if ('space' in tier && tier.space instanceof RulesSpace) return tier as RulesTier;
  throw new RetrosolveError('no-engine', `tier ${tier.name} does not come from a rules file.`);
}

export function isNormalPlay({ shared, stuck, sides }: Rules): boolean {
  return shared && stuck === 'loss' && sides[0].goals.every(({ result }) => result === 'win');
}

/** On a board of more than one word, a game that can be solved has few tokens, and those suit the other index. */
function schemeOf({ shared, gravity, mills, neighbours }: Rules, hasSteps: boolean): Scheme {
  const staysPut = !hasSteps && mills.length === 0;
  return shared || gravity || (staysPut && neighbours.length <= WORD_BITS) ? 'by-occupied' : 'by-opponent';
}

export class RulesSpace implements Space<Position> {
  readonly bySymmetry = true;
  readonly rules: Rules;
  readonly group: Group;
  /** The players have the same moves and goals. */
  readonly isAlike: boolean;
  readonly #layers: Layers;
  readonly #checker: GoalChecker;
  readonly #scheme: Scheme;
  readonly #definitions: Definitions;
  /** By number of tokens. */
  readonly #classes: SetClasses[] = [];
  /** By layer number. */
  readonly #parts: (Part | undefined)[];
  #sections: Section<Position>[] | undefined;

  constructor(rules: Rules, layers: Layers, checker: GoalChecker) {
    this.rules = rules;
    this.group = new Group(rules.symmetries);
    this.#layers = layers;
    this.#checker = checker;
    this.isAlike = areColoursAlike(rules);
    this.#scheme = schemeOf(rules, this.#hasSteps);
    this.#definitions = new Definitions(rules, this.#scheme, this.isAlike);
    this.#parts = layers.all.map(() => undefined);
  }

  /** In the order of the sections. That of the start is first. */
  get layers(): readonly Layer[] {
    return this.#layers.all;
  }

  get #hasSteps(): boolean {
    return this.rules.sides.some(({ movements }) => movements.length > 0);
  }

  /** The classes of the sets of so many points. */
  classes(tokens: number): SetClasses {
    const { gravity, layout } = this.rules;
    return (this.#classes[tokens] ??= new SetClasses(
      gravity ? new Stacks(layout.grid!, tokens) : new Subsets(layout.points.length, tokens),
      this.group,
    ));
  }

  partOf(layer: Layer): Part {
    if (!this.#parts[layer.number]) this.#makeTier(layer);
    return this.#parts[layer.number]!;
  }

  /** The layer that has the same values with the other side to move, if there is one. */
  #twinOf({ side, mover, opponent, moverHand, opponentHand }: Layer): Layer | undefined {
    return this.isAlike && moverHand + opponentHand === 0
      ? this.#layers.find(side === 0 ? 1 : 0, mover, opponent, 0, 0)
      : undefined;
  }

  #nameOf(layer: Layer, isCycle: boolean): string {
    const { side, mover, opponent, moverHand, opponentHand } = layer;
    if (this.rules.shared) return `${mover}-tokens`;
    const isColourless = this.isAlike && moverHand + opponentHand === 0;
    const counts = side === 0 || isColourless ? `${mover}v${opponent}` : `${opponent}v${mover}`;
    const hands =
      this.rules.mills.length > 0 && moverHand + opponentHand > 0 ? `-hands-${handsOf(layer).join('v')}` : '';
    return `${counts}${hands}${isColourless || isCycle ? '' : `-${side === 0 ? 'first' : 'second'}`}`;
  }

  #positionAt(
    { side, moverHand, opponentHand }: Layer,
    { arrangements, offset }: Part,
    index: number,
  ): Position {
    const { mover, opponent } = arrangements.setsAt(index - offset);
    return { side, mover, opponent, moverHand, opponentHand };
  }

  #makeTier(seed: Layer): void {
    const isCycle = seed.quiet?.quiet === seed;
    const hasPartner = isCycle && seed.quiet !== seed && seed.quiet !== this.#twinOf(seed);
    const layers = hasPartner
      ? [seed, seed.quiet!]
      : [this.#twinOf(seed)?.side === 0 ? this.#twinOf(seed)! : seed];
    layers.sort((a, b) => (this.isAlike ? b.mover - a.mover : a.side - b.side));
    const indexes = layers.map(({ mover, opponent }) => {
      const outer = this.classes(this.#scheme === 'by-opponent' ? opponent : mover + opponent);
      return new Arrangements(this.#scheme, this.rules.neighbours.length, outer, mover);
    });
    const parts: Part[] = [];
    const { rules } = this;
    const resetsInto = (other: Tier<Position>): boolean =>
      layers.every(({ moverHand, quiet }) => moverHand > 0 || !quiet || this.partOf(quiet).tier !== other);
    const tier: RulesTier = {
      name: this.#nameOf(layers[0], isCycle),
      size: indexes.reduce((sum, { size }) => sum + size, 0),
      indexBytes: indexes.reduce((sum, { outer }) => sum + outer.bytes, 0),
      structure: { kind: this.#scheme },
      space: this,
      parts,
      definition: () => this.#definitions.of(layers, isNormalPlay(this.rules)),
      dependencies: () => {
        const next = layers
          .flatMap(({ quiet, capture }) => [quiet, capture])
          .flatMap((layer) => (layer ? [this.partOf(layer).tier] : []));
        return [...new Set(next)].filter((other) => other !== tier);
      },
      get resetsInto() {
        return layers.some((layer) => oneWayFlags(rules, layer).includes(true)) ? undefined : resetsInto;
      },
      indexOf: (position) => {
        const { arrangements, offset } =
          parts.length === 1 ? parts[0] : this.partOf(this.#layers.of(position)!);
        return offset + arrangements.indexOf(position.mover, position.opponent);
      },
      positionAt: (index) => {
        const part = parts[index < parts[0].arrangements.size ? 0 : 1];
        const position = this.#positionAt(part.layer, part, index);
        return this.#checker.impossibleGoal(position) ? undefined : position;
      },
    };
    layers.forEach((layer, i) => {
      parts.push({ layer, arrangements: indexes[i], tier, offset: i === 0 ? 0 : indexes[0].size });
      for (const { number } of [layer, this.#twinOf(layer) ?? layer]) this.#parts[number] = parts[i];
    });
  }

  tierOf(position: Position): Tier<Position> | undefined {
    const layer = this.#layers.of(position);
    return layer && this.partOf(layer).tier;
  }

  sections(): readonly Section<Position>[] {
    return (this.#sections ??= this.#layers.all.map((layer) => {
      const part = this.partOf(layer);
      const { tier, offset, arrangements } = part;
      return {
        tier,
        begin: offset,
        end: offset + arrangements.size,
        side: this.rules.shared ? undefined : layer.side,
        phase: this.#hasSteps && layer.moverHand + layer.opponentHand === 0 ? 'move' : 'drop',
        positionAt: (index) => this.#positionAt(layer, part, index),
        classSize: (index) => arrangements.classSize(index - offset),
        runs: () => arrangements.runs(offset),
      };
    }));
  }
}
