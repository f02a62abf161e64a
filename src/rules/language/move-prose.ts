// The moves of a rules file in plain words.
import { findSpelling, plainSpelling } from '../../text/spelling.ts';
import { counted, listed, withArticle } from '../../text/words.ts';
import type { Phrases } from './phrases.ts';
import {
  TARGETS,
  type ConsequenceField,
  type EffectField,
  type LegField,
  type LongEffectField,
  type MoveField,
} from './schema.ts';

export type ProsePart = string | false | 0 | undefined;

export function joined(parts: readonly ProsePart[], by = ' '): string {
  return parts.filter(Boolean).join(by);
}

function present(parts: readonly ProsePart[]): string[] {
  return parts.filter((part) => typeof part === 'string');
}

function leapPhrase(leap: NonNullable<MoveField['leap']>): string {
  if (Array.isArray(leap))
    return leap.includes(0)
      ? `${Math.max(...leap)} along a row or a column`
      : `${leap[0]} one way and ${leap[1]} the other`;
  const { forward, backward, sideways } = leap;
  return joined(
    [
      joined([forward && `${forward} forward`, backward && `${backward} backward`], ' or '),
      sideways && `${sideways} sideways`,
    ],
    ' and ',
  );
}

const TURN_PHRASES: Record<string, string> = {
  straight: 'straight on',
  bend: 'at the least bend',
  turn: 'at twice the least bend',
  sharp: 'at a sharp turn',
  back: 'straight back',
};

export class MoveProse {
  readonly #words: Phrases;
  /** Names the piece that acts where a move names none. */
  readonly #usual: string;
  /** The moves for which an item in Betza's notation stands. */
  readonly #spelledOut: (field: MoveField) => MoveField[];

  constructor(words: Phrases, usual: string, spelledOut: (field: MoveField) => MoveField[]) {
    this.#words = words;
    this.#usual = usual;
    this.#spelledOut = spelledOut;
  }

  #amount(field: number | string | readonly (number | string)[], noun: string): string {
    const [least, most = least] = [field].flat();
    const bound = (value: number | string): string =>
      typeof value === 'number' ? String(value) : `(${this.#words.expression(value)})`;
    const last = typeof most === 'number' ? counted(most, noun) : `${bound(most)} ${noun}s`;
    return least === most ? `exactly ${last}` : `${bound(least)} to ${last}`;
  }

  #leg(item: string | LegField): string {
    const {
      step,
      slide,
      onto,
      stop,
      if: condition,
    } = typeof item === 'string' ? ({ step: item } as LegField) : item;
    const ways = [step ?? slide!]
      .flat()
      .map((text) =>
        Object.hasOwn(TURN_PHRASES, plainSpelling(text))
          ? TURN_PHRASES[plainSpelling(text)]
          : this.#words.directions(text),
      );
    return joined([
      step ? 'one step' : 'any distance',
      listed(ways, 'or'),
      onto && `over ${this.#words.some(onto)}`,
      condition !== undefined && `(if ${this.#words.expression(condition, 'condition')})`,
      stop && '(where it may stop)',
    ]);
  }

  #way(field: MoveField): string {
    const words = this.#words;
    const { step, slide, hop, leap, push, shift, path, over, distance, farthest, long } = field;
    if (step) return `one step ${words.directions(step)}`;
    if (leap) return `by a leap of ${leapPhrase(leap)}`;
    if (path) return `by a path that can be blocked: ${path.map((leg) => this.#leg(leg)).join(', then ')}`;
    if (slide) {
      const far = farthest
        ? 'as far as it can'
        : distance === undefined
          ? 'any distance'
          : this.#amount(distance, 'point');
      return `${far} ${words.directions(slide)}${over ? `, over any ${words.content(over)}` : ''}`;
    }
    if (hop) {
      const gaps = long && { before: 'before it', after: 'behind it', both: 'on both sides of it' }[long];
      return joined([
        `by a jump ${words.directions(hop)} over ${words.some(over ?? 'any')}`,
        gaps && `(with any empty points ${gaps})`,
      ]);
    }
    if (push) {
      const line =
        distance === undefined ? 'a line of pieces' : `a line of ${this.#amount(distance, 'piece')}`;
      return `one step ${words.directions(push)}, pushing ${line}${over ? ` (each ${words.some(over)})` : ''}`;
    }
    return shift ? `to the end of a line ${words.directions(shift)}` : 'anywhere';
  }

  #victims({ target, along, only, by, length }: LongEffectField): string {
    const words = this.#words;
    const [victim, ways] = [words.content(only ?? 'enemy'), along && words.directions(along)];
    const run = length === undefined ? 'a run' : `a run of ${this.#amount(length, 'piece')}`;
    switch (findSpelling(target, TARGETS)) {
      case 'landed':
        return `any ${victim} that it lands on`;
      case 'jumped':
        return `the jumped ${words.content(only ?? 'any')}`;
      case 'adjacent':
        return joined(['every adjacent', victim, ways]);
      case 'enclosed':
        return joined([
          length === 1 ? `every lone ${victim}` : `every ${victim} in ${run}`,
          ways,
          `between it and ${words.some(by ?? 'own')}`,
        ]);
      case 'approach':
        return `every ${victim} in the run that it approaches`;
      case 'withdrawal':
        return `every ${victim} in the run that it withdraws from`;
      case undefined:
        return `every ${words.content(only ?? 'any')} on ${words.expression(target)}`;
    }
  }

  /** Each begins with a participle. */
  #changes(
    { capture = [], convert = [], place = {}, score, bank, set = {} }: ConsequenceField,
    isChoice = false,
  ): string[] {
    const effect = (verb: string, item: EffectField): string => {
      const field = typeof item === 'string' ? { target: item } : item;
      return joined([
        verb,
        this.#victims(field),
        field.late && '(when the turn is over)',
        field.required && '(there must be one)',
      ]);
    };
    const effects = [
      ...[capture].flat().map((item) => effect('capturing', item)),
      ...[convert].flat().map((item) => effect('converting', item)),
    ];
    return [
      ...(isChoice ? [`${listed(effects, 'or')}, as the player chooses (there must be one)`] : effects),
      ...Object.entries(place).map(
        ([kind, region]) => `putting ${withArticle(kind)} on ${this.#words.region(region)}`,
      ),
      ...present([
        score !== undefined && `scoring ${this.#words.expression(score)}`,
        bank !== undefined && `banking the seeds on ${this.#words.expression(bank)}`,
      ]),
      ...Object.entries(set).map(
        ([name, value]) =>
          `setting "${name}" to ${typeof value === 'boolean' ? value : this.#words.expression(value)}`,
      ),
    ];
  }

  /** An item of `effects`. */
  consequence(field: ConsequenceField): string {
    return joined([
      listed(this.#changes(field)),
      field.player && `for ${field.player}`,
      field.if !== undefined && `if ${this.#words.expression(field.if, 'condition')}`,
    ]);
  }

  #conditions(field: MoveField): string[] {
    const words = this.#words;
    const {
      touching,
      when,
      tokens,
      opening,
      'next-to': nextTo,
      'away-from': awayFrom,
      neighbours,
      leaving,
    } = field;
    const ways = neighbours ? ` ${words.directions(neighbours)}` : '';
    return present([
      touching && `it stands next to ${words.some(touching)}${ways}`,
      nextTo && `it lands next to ${words.some(nextTo)}${ways}`,
      awayFrom && `it lands next to no ${words.content(awayFrom)}${ways}`,
      when && 'a listed pattern holds',
      tokens && `the player has at most ${counted(tokens, words.piece)}`,
      opening !== undefined && `it is ${opening ? '' : 'not '}the player's first turn`,
      field.if !== undefined && words.expression(field.if, 'condition'),
      leaving !== undefined && `afterwards ${words.expression(leaving, 'condition')}`,
    ]);
  }

  #head(field: MoveField): string {
    const words = this.#words;
    const {
      piece,
      drop,
      remove,
      shoot,
      shape,
      upright,
      gravity,
      rotate,
      quarters = [1, 3],
      roll,
      give,
    } = field;
    const actor = piece === 'same' ? 'the same piece' : piece ? words.some(piece) : withArticle(this.#usual);
    const covering = shape && `to cover the shape ${shape.join('/')}${upright ? '' : ', turned any way'}`;
    if (field.pass) return 'the player passes';
    if (field.sow) return 'a pile is lifted';
    if (field.pick !== undefined) return `the player picks a destination among ${words.region(field.pick)}`;
    if (give) return `${words.some(give)} is put into the hand, if that has none`;
    if (roll)
      return `a whole line moves one point ${words.directions(roll)}, its last piece coming round to its first point`;
    if (rotate) {
      const angles = [quarters]
        .flat()
        .map((turns) => ['a right angle clockwise', 'half a turn', 'a right angle anticlockwise'][turns - 1]);
      return `${
        rotate === 'blocks'
          ? 'a block'
          : listed(
              rotate.map((region) => `(${words.region(region)})`),
              'or',
            )
      } is turned by ${listed(angles, 'or')}`;
    }
    if (remove) return `${piece === 'same' ? actor : words.some(remove)} is removed`;
    if (shoot) return `${actor} shoots ${withArticle(shoot)} ${this.#way(field)}`;
    if (!drop)
      return shape
        ? `${actor} is lifted and laid elsewhere, ${covering}`
        : `${actor} moves ${this.#way(field)}`;
    return joined([
      `${actor} is dropped${drop === 'hand' ? ' from the hand' : ''}`,
      covering,
      gravity && 'into a column, where it falls as far as it can',
    ]);
  }

  #sowing({ sow, round, store, skip = [] }: MoveField): string {
    const words = this.#words;
    const skipped = [skip].flat().map((word) => (word === 'from' ? 'its own point' : words.region(word)));
    return joined([
      'and its seeds are sown one by one',
      Array.isArray(sow)
        ? `round ${sow.join(', ')}`
        : `${sow} round ${round ? words.region(round) : 'the board'}`,
      store && "and the player's store, where they are banked",
      skipped.length > 0 && `(passing over ${listed(skipped)})`,
    ]);
  }

  #effects(field: MoveField): string[] {
    const { onto, cover, carry, together, copy, leave, become } = field;
    return present([
      field.shift && 'shifting the rest of that line back',
      [field.piece].flat().includes('empty') && "arriving as the player's piece",
      carry !== undefined &&
        `carrying ${carry === 'all' ? 'its whole stack' : `the top ${this.#amount(carry, 'piece').replace('exactly ', '')}`}`,
      together !== undefined && `taking along the pieces on ${this.#words.region(together)}`,
      field.trade
        ? 'changing places with what it lands on'
        : cover
          ? 'covering what it lands on'
          : [onto ?? []].flat().some((word) => word !== 'empty') && 'capturing what it lands on',
      ...this.#changes(field, field.choose),
      ...[field.effects ?? []].flat().map((item) => this.consequence(item)),
      copy && 'leaving a copy behind',
      leave && `leaving ${withArticle(leave)} behind`,
      become && `becoming ${withArticle(become)}`,
    ]);
  }

  action(field: MoveField): string {
    if (field.betza)
      return this.#spelledOut(field)
        .map((move) => this.action(move))
        .join('; or ');
    if ([field.onto].flat().join() === 'empty,enemy' && !field.cover && !field.trade)
      return this.action({ ...field, onto: undefined, capture: ['landed', ...[field.capture ?? []].flat()] });
    const words = this.#words;
    const { from, to, onto, off, push, again, straight, veer, relay, 'extra-turn': extra } = field;
    const lands =
      onto ?? (field.drop && !field.shape && !field.gravity && !field.cover ? 'empty' : undefined);
    const [effects, conditions] = [this.#effects(field), this.#conditions(field)];
    const sequels = [field.then ?? []]
      .flat()
      .map((next) => `${next.player ? `for ${next.player}, ` : ''}${this.action(next)}`);
    const need = { must: 'then', may: 'then, if the player likes,', 'if-able': 'then, if that is possible,' }[
      field.continue ?? 'must'
    ];
    const main = joined([
      this.#head(field),
      from !== undefined && `from ${words.region(from)}`,
      field.sow && this.#sowing(field),
      lands && `onto ${words.some(lands)}`,
      to !== undefined && (lands ? `(${words.region(to)})` : `to ${words.region(to)}`),
      off && (push ? 'even off the board' : 'or off the board'),
    ]);
    return joined(
      [
        joined(
          [main, effects.length > 0 && listed(effects), conditions.length > 0 && `if ${listed(conditions)}`],
          ', ',
        ),
        again &&
          `it ${again === 'must' ? 'must go on while it can' : 'may go on'}${straight ? ', in the same direction' : veer ? ', in another direction' : ''}`,
        relay !== undefined &&
          `before any effect, the pile at the destination is sown in its turn while ${words.expression(relay, 'condition')}`,
        extra !== undefined && `the player moves again if afterwards ${words.expression(extra, 'condition')}`,
        sequels.length > 0 && `${need} ${sequels.join(', or ')}`,
      ],
      '; ',
    );
  }
}
