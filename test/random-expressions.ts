// Random expressions that are well typed, and between them use every operator and function.
import type { Random } from '../src/analysis/random.ts';

/** The names that an expression may use where it stands. */
export interface Vocabulary {
  board;
  kinds: string[];
  sets: string[];
  numbers: string[];
  conditions: string[];
  /** Definitions that make one set of another. */
  functions: string[];
  hasDirection?: boolean;
  /** Whether it may ask about whole turns, which is slow. */
  asks?: boolean;
}

export class Expressions {
  readonly #random: Random;
  readonly #words: Vocabulary;

  constructor(random: Random, words: Vocabulary) {
    this.#random = random;
    this.#words = words;
  }

  knowing(sets: string[], more: Partial<Vocabulary> = {}) {
    // What a move or a loop has chosen is named often.
    return new Expressions(this.#random, {
      ...this.#words,
      sets: [...this.#words.sets, ...sets, ...sets],
      ...more,
    });
  }

  #one(...choices): string {
    const choice = this.#random.pick(choices.filter(Boolean));
    return typeof choice === 'function' ? choice() : String(choice);
  }

  pieces() {
    const kind = this.#random.pick(this.#words.kinds);
    return this.#one('own', 'own', 'enemy', 'enemy', 'any', kind, `own ${kind}`, `enemy ${kind}`);
  }

  directions(): string {
    const { isGrid, directions, field } = this.#words.board;
    const plain = () => this.#random.pick<string>(directions);
    if (this.#random.chance(0.75)) return plain();
    return this.#one(
      () => `${plain()} | ${plain()}`,
      () => `${directions[0]} - ${plain()}`,
      () => `opposite(${plain()})`,
      isGrid && 'leap(1, 2)',
      isGrid && 'toward(1, -1)',
      field.blocks && 'within-blocks(king)',
    );
  }

  set(depth = 2): string {
    const { board, sets, functions, hasDirection, asks } = this.#words;
    if (depth <= 0 || this.#random.chance(0.15))
      return this.#one(
        () => this.pieces(),
        () => this.pieces(),
        'empty',
        'any',
        this.#random.pick(board.regions),
        ...sets,
      );
    const set = () => this.set(depth - 1);
    const ways = () => this.directions();
    const aim = () =>
      hasDirection && this.#random.chance(0.4) ? this.#one('direction', 'opposite(direction)') : ways();
    const inner = this.knowing(['it', 'it']);
    return this.#one(
      () => `(${set()} | ${set()})`,
      () => `(${set()} | ${set()})`,
      () => `(${set()} & ${set()})`,
      () => `(${set()} - ${set()})`,
      () => `~${set()}`,
      () => `near(${set()})`,
      () => `near(${set()}, ${aim()})`,
      () => `step(${set()}, ${aim()}, ${this.number(depth - 2)})`,
      () => `ray(${set()}, ${aim()})`,
      () => `ray(${set()}, ${aim()}, ${set()})`,
      () => `through(${set()}, ${aim()})`,
      () => `between(${set()}, ${set()})`,
      () => `flood(${set()}, ${set()}${this.#one(' ', `, ${ways()}`)})`,
      () => `lines(${set()}, ${this.#one(2, 3)})`,
      () => `where(${set()}, ${inner.condition(depth - 1)})`,
      () => `groups-where(${set()}, ${inner.condition(depth - 1)})`,
      () => `each(${set()}, ${inner.set(depth - 1)})`,
      () => `if(${this.condition(depth - 1)}, ${set()}, ${set()})`,
      () => `opponent(${set()})`,
      () => `beneath(${this.pieces()})`,
      asks && (() => `attacked(${set()})`),
      board.isGrid && (() => `${this.#one('columns', 'rows', 'ranks')}(1, 2)`),
      board.field.blocks &&
        (() => `${board.size === 81 ? this.#one('block', 'block-at') : 'block'}(${set()})`),
      ...functions.map((name) => () => `${name}(${set()})`),
    );
  }

  number(depth = 2): string {
    const { board, numbers } = this.#words;
    if (depth <= 0) return this.#one(0, 1, 1, 2, 2, 3, () => `count(${this.set(0)})`, ...numbers, ...numbers);
    const [set, number, inner] = [
      () => this.set(depth - 1),
      () => this.number(depth - 1),
      this.knowing(['it', 'it']),
    ];
    return this.#one(
      () => `count(${set()})`,
      () => `count(${set()})`,
      () => `(${number()} ${this.#one('+', '-')} ${number()})`,
      () => `(${number()} ${this.#one('*', '/', '%')} ${this.#one(number, () => `-${number()}`)})`,
      () => `${this.#one('groups', 'largest', 'height')}(${set()})`,
      () => `${this.#one('sum', 'most')}(${set()}, ${inner.number(depth - 1)})`,
      () => `${this.#one('min', 'max')}(${number()}, ${number()})`,
      () => `abs(${number()} - 2)`,
      () => `hand(${this.pieces()})`,
      () => `if(${this.condition(depth - 1)}, ${number()}, ${number()})`,
      board.isGrid && (() => `${this.#one('column', 'row', 'rank')}(${set()})`),
    );
  }

  condition(depth = 2): string {
    const { conditions, asks } = this.#words;
    const [set, number, condition] = (['set', 'number', 'condition'] as const).map(
      (type) => () => this[type](depth - 1),
    );
    const comparison = () =>
      `(${this.number(depth)} ${this.#one('==', '!=', '<', '<=', '>', '>=')} ${number()})`;
    return this.#one(
      comparison,
      comparison,
      () => `(${set()} & ${set()})`,
      () => `(not ${this.set(depth)})`,
      () => `(${set()} ${this.#one('in', '==', '!=')} ${set()})`,
      depth > 0 && (() => `(${condition()} ${this.#one('and', 'or', 'or')} ${condition()})`),
      depth > 0 && (() => `joins(${set()}, ${set()}, ${set()}${this.#one(' ', () => `, ${set()}`)})`),
      asks && (() => this.#one('in-check', 'can-move', 'enemy can-move', '(not enemy in-check)')),
      ...conditions,
    );
  }
}
