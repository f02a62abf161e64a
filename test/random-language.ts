// Random rules files that mix every key of the language, on every kind of board. A seed gives one file.
import { Random } from '../src/analysis/random.ts';
import { programOf } from '../src/program/source.ts';
import { numbers, smallBoard, wideBoard } from './random-boards.ts';
import { Expressions } from './random-expressions.ts';
import { gameOf } from './random-rules.ts';

const STATE = {
  tally: { counter: 2 },
  purse: { counter: 3, start: [1, 2], each: true },
  gauge: { counter: 2, each: true },
  lit: { flag: false, fleeting: true },
  ready: { flag: true, each: true },
  spot: { point: 'none' },
  trace: { points: 'none', fleeting: true },
  claim: { points: 'none', each: true },
};
/** With these, the counters of a compiled state take more than one word. */
const WIDE_STATE = Object.fromEntries(numbers(6).map((i) => [`wide${i}`, { counter: 30_000, start: 7 * i }]));

const FAMILIES = {
  small: 'file',
  wide: 'file',
  advancing: 'file',
  drops: 'dropFile',
  plain: 'plainFile',
  scored: 'scoredFile',
} as const;
type Family = keyof typeof FAMILIES;

class RulesWriter {
  readonly random: Random;
  readonly board;
  readonly isWide: boolean;
  readonly advances: boolean;
  readonly isScored: boolean;
  readonly shared: boolean;
  readonly kinds: string[];
  readonly stacks: number | undefined;
  readonly state;
  readonly define = {};
  readonly words: Expressions;
  /** How often the file has each of the rarer keys, so that some files are plain and others crowded. */
  readonly richness: number;

  constructor(random: Random, family: Family) {
    const isWide = family === 'wide';
    this.random = random;
    this.isWide = isWide;
    this.isScored = family === 'scored';
    this.advances = family === 'advancing';
    this.board = isWide ? wideBoard(random) : smallBoard(random);
    this.richness = family === 'advancing' ? 0.25 : random.pick([0.3, 0.5, 0.7, 1]);
    // Where pieces only advance, there are levels and one-way steps to get wrong.
    if (family === 'advancing' && this.board.isGrid) this.board.directions = ['forward', 'forward-diagonal'];
    this.shared = !this.isScored && random.chance(0.12);
    this.kinds = random.pick([['ace'], ['ace'], ['ace', 'bee'], ['ace', 'rock'], ['ace', 'bee', 'rock']]);
    this.stacks = random.chance(0.2) ? random.pick([2, 2, 3]) : undefined;
    const parts = Object.entries<{ each?: boolean }>(STATE).filter(
      ([, { each }]) => this.rarely(10) && !(each && this.shared),
    );
    this.state = { ...Object.fromEntries(parts), ...(isWide && random.chance(0.3) && WIDE_STATE) };
    const named = (...keys) =>
      Object.keys(this.state)
        .filter((name) => keys.some((key) => key in this.state[name]))
        .flatMap((name) => (this.state[name].each ? [name, `enemy ${name}`] : [name]));
    const vocabulary = {
      board: this.board,
      kinds: this.kinds,
      sets: [...named('point', 'points'), ...(this.rarely(8) ? ['last-to', 'last-from'] : [])],
      numbers: named('counter'),
      conditions: named('flag'),
      functions: [],
      asks: !isWide && this.rarely(4),
    };
    this.words = new Expressions(random, vocabulary);
    if (random.chance(0.3)) {
      this.define = { zone: this.words.set(1), 'halo(some)': this.words.knowing(['some', 'some']).set(1) };
      this.words = this.words.knowing(['zone'], { functions: ['halo'] });
    }
  }

  rarely(oneIn: number) {
    return this.random.chance(this.richness / oneIn);
  }

  one(...choices) {
    const choice = this.random.pick(choices.filter((given) => given !== false && given !== undefined));
    return typeof choice === 'function' ? choice() : choice;
  }

  maybe(oneIn: number, ...choices) {
    return this.rarely(oneIn) ? this.one(...choices) : undefined;
  }

  some(most: number, make) {
    return Array.from({ length: 1 + this.random.below(most) }, make);
  }

  kind = () => this.random.pick(this.kinds);
  points = () => this.random.shuffle(numbers(this.board.size)).slice(0, 1 + this.random.below(3));
  fixedRegion = () => this.one(this.points, ...this.board.regions, () => ({ not: this.points() }));
  region = (words = this.words) => this.one(this.fixedRegion, () => words.set());
  content = (words = this.words) =>
    this.one(
      () => words.pieces(),
      () => words.pieces(),
      () => words.set(1),
    );
  player = () => (this.shared ? undefined : this.maybe(16, 'Black', 'White'));

  effect(words: Expressions, targets: string[], mayBeRequired: boolean) {
    const target = this.one(
      'adjacent',
      'enclosed',
      ...targets,
      ...targets,
      () => words.set(),
      () => words.set(1),
    );
    const looks = target === 'adjacent' || target === 'enclosed';
    return {
      target,
      along: looks ? this.maybe(2, () => words.directions()) : undefined,
      only: this.maybe(4, () => this.content(words)),
      ...(target === 'enclosed' && {
        by: this.maybe(3, () => this.content(words)),
        length: this.maybe(3, 1, [1, 2]),
      }),
      required: mayBeRequired ? this.maybe(6, true) : undefined,
    };
  }

  changes(words: Expressions, oneIn: number, targets: string[] = [], isOwn = false) {
    const capture = () => ({ ...this.effect(words, targets, isOwn), late: this.maybe(4, true) });
    const later = words.knowing(['captured']);
    const value = (part) =>
      'counter' in part ? later.number(1) : 'flag' in part ? later.condition(1) : later.set(1);
    const assigned = Object.entries<{ each?: boolean }>(this.state).filter(() => this.random.chance(0.5));
    return {
      capture: this.maybe(oneIn, () => this.some(2, capture)),
      convert: this.maybe(2 * oneIn, () => this.effect(words, targets, isOwn)),
      place: this.maybe(3 * oneIn, () => ({ [this.one(this.kind, `enemy ${this.kind()}`)]: later.set(1) })),
      set:
        assigned.length === 0
          ? undefined
          : Object.fromEntries(
              assigned.map(([name, part]) => [
                part.each ? this.one(name, `enemy ${name}`) : name,
                value(part),
              ]),
            ),
    };
  }

  consequence(words: Expressions) {
    return {
      if: this.maybe(1.5, () => words.knowing(['captured']).condition(1)),
      ...this.changes(words, 1.5),
      player: this.player(),
    };
  }

  /** The keys that say how a piece travels. */
  travel(words: Expressions) {
    const { isGrid } = this.board;
    const ways = () => words.directions();
    const leg = (isLast) => ({
      [this.one('step', 'step', 'slide')]: this.one(
        'straight',
        'back',
        ways,
        isGrid && 'bend',
        isGrid && 'turn',
      ),
      if: this.maybe(5, () => words.knowing(['to'], { hasDirection: true }).condition(1)),
      ...(!isLast && { onto: this.maybe(3, this.content), stop: this.maybe(3, true) }),
    });
    const distance = () =>
      this.maybe(
        2,
        2,
        [1, 2],
        () => words.number(1),
        () => [1, words.number(1)],
      );
    return this.one(
      () => ({ step: ways() }),
      () => ({ step: ways() }),
      () => ({ step: ways(), together: this.stacks ? undefined : this.region(words) }),
      () => ({
        slide: ways(),
        farthest: this.maybe(4, true),
        distance: distance(),
        over: this.maybe(4, ['empty', 'own'], () => words.set(1)),
      }),
      () => ({
        hop: ways(),
        over: this.maybe(3, this.content),
        long: this.maybe(3, 'before', 'after', 'both'),
      }),
      () => ({ push: ways(), over: this.maybe(3, this.content), distance: distance() }),
      () => ({ shift: ways(), piece: this.maybe(3, ['own', 'empty']) }),
      !this.advances && { fly: true },
      () => ({
        path: [
          { ...leg(false), step: ways(), slide: undefined },
          ...(this.rarely(4) ? [leg(false)] : []),
          leg(true),
        ],
      }),
      isGrid && !this.advances && (() => ({ leap: this.one([1, 2], [0, 2], { forward: 1, sideways: 1 }) })),
      isGrid &&
        (() => ({ betza: this.one('fmWfcF', 'K', 'mRcpR', 'nN', 'WfF', 'ifmnDW', 'gQ', 'sRvW2', 'jDF') })),
    );
  }

  movement(known: Expressions, isSequel: boolean) {
    const move = this.travel(known.knowing(['from']));
    const isAimed = ['step', 'slide', 'hop', 'leap', 'push'].some((way) => way in move);
    const travels = !move.push && !move.shift;
    const words = known.knowing(
      ['from', ...(isAimed && this.rarely(3) ? ['line'] : []), ...(move.hop ? ['jumped'] : [])],
      { hasDirection: isAimed },
    );
    const lifted = known.knowing(['from']);
    const isAlone = (travels || move.push) && !move.together;
    const manner = this.maybe(
      this.stacks ? 1 : 3,
      () => ({ become: this.kind() }),
      isAlone && travels && { trade: true },
      isAlone && { copy: true },
      isAlone && (() => ({ leave: this.kind() })),
      isAlone && travels && (() => ({ shoot: this.kind() })),
      isAlone && isAimed && { off: true },
      ...(this.stacks && travels ? [{}, {}, { carry: 'all' }, { carry: [1, 2] }, { carry: 2 }] : []),
    );
    const goesOn = !manner?.shoot && (!this.isWide || move.hop) && this.rarely(5);
    return {
      words: words.knowing(['to', 'kind', ...(this.rarely(4) ? ['origin', 'visited'] : [])]),
      targets: [...(move.hop ? ['jumped', 'jumped'] : []), ...(isAimed ? ['approach', 'withdrawal'] : [])],
      move: {
        piece: isSequel && this.random.chance(0.6) ? 'same' : this.maybe(4, this.kind, this.content),
        ...move,
        ...manner,
        ...(travels && {
          onto: this.maybe(2, this.content, () => ['empty', this.content(lifted)], ['empty', 'enemy']),
          cover: this.stacks && !manner?.trade && this.random.chance(0.6) ? true : undefined,
        }),
        ...(goesOn && {
          again: this.one('may', 'must'),
          ...(isAimed && this.maybe(2, { straight: true }, { veer: true })),
        }),
        from: this.maybe(8, this.region),
        to: this.maybe(8, () => this.region(lifted)),
        touching: this.maybe(14, this.content),
        'next-to': this.maybe(14, this.content),
        'away-from': this.maybe(14, this.content),
      },
    };
  }

  /** A move in which no piece travels from one point to another. */
  otherMove(known: Expressions) {
    const { isGrid, field } = this.board;
    const drop = () => ({
      drop: this.one('stock', 'stock', 'hand'),
      piece: this.maybe(3, this.kind),
      onto: this.maybe(8, this.content),
      cover: this.stacks && this.random.chance(0.6) ? true : undefined,
      to: this.maybe(5, this.region),
      gravity: isGrid && !field.between && !field.edges ? this.maybe(8, true) : undefined,
      'next-to': this.maybe(12, this.content),
    });
    const move = this.one(
      drop,
      drop,
      drop,
      () => ({ remove: this.content(), from: this.maybe(3, this.region) }),
      () => ({ roll: known.directions(), from: this.maybe(3, this.region) }),
      () => ({ give: this.one(this.kind, `enemy ${this.kind()}`) }),
      { pass: true },
      () => ({ pick: this.region(known) }),
      isGrid &&
        (() => ({
          rotate: field.blocks ? 'blocks' : [this.one('all', [{ from: 'a1', to: 'b2' }], 'corners')].flat(),
          quarters: this.maybe(2, 1, 2, [1, 2, 3]),
        })),
      isGrid &&
        (() => ({
          ...this.one({ drop: 'stock' }, { drop: 'hand' }, !this.stacks && !this.isWide && { fly: true }),
          shape: this.one(['XX'], ['XX', 'X.']),
          upright: this.maybe(2, true),
        })),
    );
    return {
      move,
      words: known.knowing(move.remove || move.roll || move.rotate ? ['from'] : ['to']),
      targets: [],
    };
  }

  move(depth = 0) {
    const known = depth > 0 ? this.words.knowing(['same']) : this.words;
    const { move, words, targets } = this.random.chance(this.advances ? 0.9 : 0.65)
      ? this.movement(known, depth > 0)
      : this.otherMove(known);
    const changes = this.changes(words, targets.includes('jumped') ? 1 : 4, targets, true);
    const hasSequel = depth < (this.isWide ? 1 : 2) && this.rarely(this.isWide ? 10 : 5);
    return {
      ...move,
      ...changes,
      ...(this.isScored && {
        score: this.maybe(1, 1, -1, () => words.knowing(['captured']).number(1)),
        'extra-turn': this.maybe(2, () => words.condition(1)),
      }),
      choose: changes.capture ? this.maybe(5, true) : undefined,
      if: this.maybe(7, () => words.condition()),
      leaving: this.maybe(10, () => words.condition()),
      effects: this.maybe(8, () => this.some(2, () => this.consequence(words))),
      when: this.maybe(24, () => ({ empty: this.points() })),
      tokens: this.maybe(24, 1, 2),
      opening: this.rarely(20) ? this.random.chance(0.5) : undefined,
      compulsory: this.maybe(7, true, 2, 'most'),
      player: this.player(),
      ...(hasSequel && {
        ['then' as string]: this.some(2, () => this.move(depth + 1)),
        continue: this.one('must', 'may', 'if-able'),
      }),
    };
  }

  goal() {
    const piece = () => this.maybe(3, this.kind, this.content);
    const goal = this.one(
      () => ({ reach: this.region(), count: this.maybe(3, 2, 'all'), piece: piece() }),
      () => ({ lost: this.one(this.kind, this.content) }),
      () => ({ fewer: this.one(1, 2) }),
      () => ({ line: this.one(2, 3, 3), piece: piece() }),
      () => ({
        connect: [this.region(), this.region(), ...this.some(2, this.fixedRegion).slice(1)],
        count: this.maybe(2, 2),
      }),
      () => ({ enclosed: this.fixedRegion() }),
      () => ({ pattern: { own: this.points(), empty: this.maybe(3, this.points) } }),
      () => ({ if: this.words.condition() }),
      () => ({ if: this.words.condition(1) }),
    );
    return {
      if: this.maybe(8, () => this.words.condition(1)),
      ...goal,
      result: this.maybe(2, 'win', 'loss', 'draw'),
      player: this.player(),
      ...this.maybe(
        2,
        { secure: true },
        { after: 'own' },
        { 'at-once': true },
        !this.shared && { after: 'enemy' },
      ),
    };
  }

  piece(name: string) {
    if (name === 'rock') return { neutral: true, hand: this.maybe(4, 1) };
    const owned = this.kinds.filter((kind) => kind !== 'rock');
    return {
      hand: this.random.chance(0.25) ? this.one(1, 2) : undefined,
      royal: !this.shared && !this.isScored && this.random.chance(name === 'bee' ? 0.3 : 0.04),
      promote: this.maybe(5, () => ({
        on: this.region(),
        to: this.one(this.kind, owned),
        optional: this.maybe(3, true),
        late: this.maybe(3, true),
      })),
      move: this.maybe(8, () => ({ ...this.move(), piece: undefined })),
    };
  }

  setup() {
    const free = this.random.shuffle(numbers(this.board.size));
    const take = (count) => free.splice(0, this.isWide ? count * Math.ceil(this.board.size / 16) : count);
    const army = () => ({
      ace: take(this.kinds.length > 1 ? 1 : this.one(1, 2)),
      ...(this.kinds.includes('bee') && { bee: free.splice(0, 1) }),
    });
    return this.shared
      ? army()
      : { Black: army(), White: army(), ...(this.kinds.includes('rock') && { rock: take(1) }) };
  }

  file() {
    const isOwned = !this.shared;
    return {
      board: this.board.field,
      shared: this.shared,
      pieces: Object.fromEntries(this.kinds.map((name) => [name, this.piece(name)])),
      stacks: this.stacks,
      state: this.state,
      define: this.define,
      setup: this.setup(),
      drop: this.maybe(16, 1, { tokens: 1, ban: 1 }),
      move: this.some(this.advances ? 2 : 3, () => this.move()),
      effects: this.maybe(8, () => this.consequence(this.words.knowing(['from', 'to']))),
      leaving: this.maybe(14, () => this.words.condition()),
      prefer: this.maybe(14, () => this.words.number()),
      mills: isOwned ? this.maybe(12, { line: 2 }) : undefined,
      seats: this.maybe(20, ['left', 'right'], ['bottom', 'left']),
      captured: this.maybe(6, 'hand', 'returned'),
      pass: this.maybe(5, 'forced', 'free'),
      swap: isOwned ? this.maybe(10, true) : undefined,
      goals: [
        ...this.some(3, () => this.goal()).slice(1),
        ...(isOwned && this.rarely(8) ? [{ majority: true, piece: this.maybe(2, this.content) }] : []),
      ],
      stuck: this.maybe(3, 'draw', 'win'),
    };
  }

  scoredFile() {
    const score = {
      count: this.one(() => this.words.number(1), 'count(own)'),
      until: this.maybe(2, () => this.words.condition(1)),
    };
    return { ...this.file(), goals: undefined, stuck: undefined, swap: undefined, score };
  }

  /** A game without state or varying expressions. Many are games of tokens, and most of the others have a dense index. */
  plainFile() {
    const hasPieces = this.random.chance(0.5);
    const ways = () => this.words.directions();
    const move = () => ({
      ...this.one(
        () => ({ step: ways() }),
        () => ({ slide: ways(), farthest: this.maybe(2, true), distance: this.maybe(3, 2, [1, 2]) }),
        () => ({ hop: ways(), capture: hasPieces ? this.maybe(1, 'jumped') : undefined }),
      ),
      from: this.maybe(5, this.fixedRegion),
      to: this.maybe(5, this.fixedRegion),
      touching: this.maybe(8, 'own', 'enemy'),
      ...(hasPieces && {
        onto: this.maybe(1, ['empty', 'enemy'], ['empty', 'any']),
        ...this.maybe(2, { off: true }, { become: 'ace' }),
      }),
    });
    const goal = () => ({
      ...this.one({ line: 2 }, { line: 3 }, { fewer: 1 }, { enclosed: 'all' }, () => ({
        connect: [this.fixedRegion(), this.fixedRegion()],
      })),
      result: this.maybe(3, 'loss', 'win'),
      player: this.player(),
    });
    const [a, b, c, d] = this.random.shuffle(numbers(this.board.size));
    return {
      board: this.board.field,
      ...(hasPieces
        ? {
            pieces: { ace: {}, bee: { royal: this.random.chance(0.6) } },
            setup: { Black: { ace: a, bee: b }, White: { bee: c } },
          }
        : {
            ...this.one(
              { drop: 2 },
              { drop: { tokens: 1, ban: d }, setup: { Black: a } },
              { setup: { Black: [a, b], White: c } },
            ),
            mills: this.maybe(3, { line: 2 }),
          }),
      move: this.some(2, move),
      goals: this.some(3, goal).slice(1),
    };
  }

  /** A game of drops alone, or nearly: the search has methods of its own for some of those, and must refuse the others. */
  dropFile() {
    const { isGrid, field } = this.board;
    const canFall = isGrid && !field.between && !field.edges;
    const laying = (player?) => ({
      drop: 'stock',
      shape: this.one(['XX'], ['X', 'X'], ['XX', 'X.'], ['X.X']),
      upright: this.maybe(2, true),
      player,
    });
    if (isGrid && this.random.chance(0.25))
      return {
        board: field,
        shared: this.shared,
        pieces: { rock: { neutral: true } },
        move: this.shared ? laying() : [laying('Black'), laying('White')],
      };
    const isChain = this.random.chance(0.5);
    const goal = () => ({
      ...(isChain
        ? { connect: [this.fixedRegion(), this.fixedRegion()] }
        : this.one({ line: 2 }, { line: 3 }, () => ({
            pattern: this.some(3, () => ({ own: this.points() })),
          }))),
      player: this.player(),
      ...this.maybe(
        4,
        { after: 'own' },
        { result: 'draw' },
        { result: 'loss' },
        { 'at-once': true },
        { piece: 'enemy' },
      ),
    });
    const hanging = () => ({ onto: `empty - near(empty, ${this.words.directions()})` });
    return {
      board: field,
      shared: this.shared,
      pieces: ['ace'],
      setup: this.rarely(2) ? this.setup() : undefined,
      move: { drop: 'stock', ...(!isChain && this.maybe(1.5, canFall && { gravity: true }, hanging)) },
      goals: this.some(2, goal),
      stuck: isChain ? this.one('loss', 'loss', 'draw', 'win') : 'draw',
    };
  }
}

/** The first file from this seed that the language accepts, and in which the first player has moves, but not very many. */
export function randomGame(seed: number, family: Family = 'small') {
  const random = new Random(seed);
  for (;;) {
    const writer = new RulesWriter(random, family);
    if (family === 'advancing' && !writer.board.isGrid) continue;
    const text = JSON.stringify(writer[FAMILIES[family]]());
    try {
      const game = gameOf(text);
      const turns = game && programOf(game).interpreter.turns(programOf(game).program.start).length;
      if (turns > 0 && turns < (family === 'wide' ? 600 : 60)) return { text, game };
    } catch (error) {
      if (error.code !== 'too-large') throw new Error(`${error.message}\n${text}`, { cause: error });
    }
  }
}
