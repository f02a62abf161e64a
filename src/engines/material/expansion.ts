// The code of `MaterialFunctions.expand`.
import type { Bits } from '../../compile/bits.ts';
import type { Compilation } from '../../compile/compilation.ts';
import type { Place } from '../../compile/expressions.ts';
import { allTurns, standstillUtility, waysToPlay, writeGoalChecks } from '../../compile/play.ts';
import { forEachEnd, placeOf } from '../../compile/turns.ts';
import { capturesToWin, findsWin } from '../../compile/wins.ts';
import { utility16Of } from '../../core/ordering.ts';
import type { Player } from '../../core/value.ts';
import { CELLS, ENTRIES, Entry, Pattern, STAMPS, STATE, Tier } from '../../generated/material-layout.ts';
import { FAIL } from '../../program/build.ts';
import { plainTurnsOf, type PlainMove, type PlainTurn } from '../../program/facts/plain-moves.ts';
import { MAX_TURNS } from '../../program/limits.ts';
import { nextSide, type Statement } from '../../program/program.ts';
import { statementsFrom } from '../../program/walk.ts';
import { contentsOf } from '../../spaces/material/contents.ts';
import { i32, type Body, type Expression, type Variable } from '../../wasm/emit.ts';
import { differenceOf, misfit, writeEntry } from './differences.ts';

export const WIN_IN_ONE = utility16Of({ value: 'win', plies: 1 });
const NO_UTILITY = 2 ** 16;
const MAX_SHORTCUT_BYTES = 2 ** 23;

/**
 * A plain move's pattern follows from the end of the rules that it reaches, its two points and what they held. So those can number
 * a word in a table, `Tier.shortcuts`.
 */
export class Shortcuts {
  /** Undefined if the moves are not plain, or the table would be too large. */
  readonly turns: readonly PlainTurn[] | undefined;
  readonly #contents: number;
  /** Of points and their contents. */
  readonly #pairs: number;
  #ends = 0;

  constructor({ program, board }: Compilation) {
    const turns = plainTurnsOf(program);
    const statements =
      turns?.flatMap(({ moves }) => moves.flatMap(({ statement }) => statementsFrom(statement))) ?? [];
    const ends = statements.filter(({ form }) => form === 'end' || form === 'if').length;
    this.#contents = contentsOf(program)!.count;
    this.#pairs = (1 + board.pointOf.findLastIndex((point) => point !== undefined)) * this.#contents;
    this.turns = board.words === 1 && 4 * ends * this.#pairs ** 2 <= MAX_SHORTCUT_BYTES ? turns : undefined;
  }

  get bytes(): number {
    return 4 * this.#ends * this.#pairs ** 2;
  }

  /** The offset of a move's word, at an end that has none yet. */
  offsetAt({ scope }: Place, { from, to }: PlainMove, scratch: Expression): Expression {
    const [origin, target] = [from, to].map((variable) => {
      const index = variable && (scope.get(variable) as Bits).index();
      return index ? index.mul(this.#contents).add(scratch.add(index).loadByte(CELLS)) : i32(0);
    });
    return origin
      .mul(this.#pairs)
      .add(target)
      .add(this.#ends++ * this.#pairs ** 2)
      .shift(2);
  }
}

/** For one side. */
export class Expansion {
  readonly #unit: Compilation;
  readonly #body: Body;
  readonly #side: Player;
  readonly #scratch: Expression;
  readonly #free: Expression;
  readonly #tier: Expression;
  readonly #stamp: Expression;
  /** The end of the entries, and the two numbers of the summary. */
  readonly #end: Variable;
  readonly #least: Variable;
  readonly #count: Variable;

  constructor(
    unit: Compilation,
    body: Body,
    side: Player,
    [scratch, free, tier, stamp]: readonly Expression[],
  ) {
    this.#unit = unit;
    this.#body = body;
    this.#side = side;
    this.#scratch = scratch;
    this.#free = free;
    this.#tier = tier;
    this.#stamp = stamp;
    this.#end = body.variable(scratch.add(ENTRIES + Entry.bytes));
    this.#least = body.variable(i32(NO_UTILITY));
    this.#count = body.variable(i32(0));
  }

  get #state(): Expression {
    return this.#scratch.add(STATE);
  }

  #field(name: keyof typeof Tier.words): Expression {
    return this.#tier.load('i32', 4 * Tier.words[name]);
  }

  /** Notes the utility of the state after a turn if it is evident. Otherwise, and for a win in one if `listsWins`, it goes on to `write`. */
  #unlessEvident(
    after: Place,
    address: Expression | undefined,
    listsWins: Expression,
    write: (utility: Expression) => void,
  ): void {
    const body = this.#body;
    const least = this.#least;
    const other = nextSide(this.#unit.program, this.#side);
    if (
      this.#unit.program.sides[other].goals.length + this.#unit.program.sides[this.#side].goals.length ===
      0
    )
      return write(i32(0));
    const utility = body.variable(writeGoalChecks(this.#unit, body, other, after.state, after.free));
    body.if(utility.isZero(), () =>
      body.if(
        capturesToWin(placeOf(this.#unit, body, after.state, after.free), other),
        () => body.set(utility, WIN_IN_ONE),
        () =>
          body.set(
            utility,
            findsWin(placeOf(this.#unit, body, after.state, after.free), other, address).mul(WIN_IN_ONE),
          ),
      ),
    );
    body.if(
      utility.isZero().or(listsWins.and(utility.eq(WIN_IN_ONE))),
      () => write(utility),
      () => body.set(least, utility.lt(least).pick(utility, least)),
    );
  }

  /** Counts a turn if the stamp at this offset from the first has its upper half and `misfit` is 0. Otherwise it does `otherwise`. */
  #countOr(offset: Expression, misfit: Expression | number, otherwise: () => void): void {
    const body = this.#body;
    const own = body.keep(this.#scratch.add(offset));
    const change = body.keep(own.load('i64', STAMPS).xor(this.#stamp));
    body.if(change.shift(-32).or(misfit), otherwise, () => {
      body.set(this.#count, this.#count.add(change.isSet()));
      body.store(own, STAMPS, this.#stamp);
    });
  }

  /** For the turns of a list that begins at free memory. */
  #takeListed(listEnd: Expression): void {
    const unit = this.#unit;
    const body = this.#body;
    body.if(listEnd.sub(this.#free).gt(MAX_TURNS * unit.stateBytes), () => body.trap());
    unit.forEachState(body, this.#free, listEnd, (child) => {
      const after = placeOf(unit, body, unit.load(body, child), listEnd);
      this.#unlessEvident(after, child, this.#field('listsWins'), (utility) => {
        const difference = differenceOf(unit, body, unit.load(body, this.#state), after.state);
        const pattern = body.keep(this.#field('patternSlots').add(difference.slot).load('i32'));
        const needsEntry = body.variable(pattern.isZero().or(utility));
        body.if(needsEntry.isZero(), () =>
          this.#countOr(
            pattern.load('i32', 4 * Pattern.words.number).shift(3),
            misfit(unit, difference, pattern),
            () => body.set(needsEntry, 1),
          ),
        );
        body.if(needsEntry, () =>
          writeEntry(unit, body, difference, this.#end, { utility, child, shortcut: i32(0) }),
        );
      });
    });
  }

  /** Writes the entry of the state at an address, and returns the entries' end. It is one function, since there are many ends. */
  #addEntry(child: Expression, shortcut: Expression): Expression {
    const unit = this.#unit;
    const write = unit.writer.function(
      'entry',
      ['i32', 'i32', 'i32', 'i32'],
      (body, parent, address, end, place) => {
        const difference = differenceOf(unit, body, unit.load(body, parent), unit.load(body, address));
        writeEntry(unit, body, difference, end, { utility: i32(0), child: address, shortcut: place });
        body.return(end);
      },
    );
    return write(this.#state, child, this.#end, shortcut);
  }

  /** A move is listed, after `listEnd`, only if it needs an entry. `hasTurn` becomes 1 at any. */
  #takePlain(
    moves: readonly PlainMove[],
    shortcuts: Shortcuts,
    listEnd: Expression,
    hasTurn: Variable,
  ): void {
    const unit = this.#unit;
    const body = this.#body;
    const free = body.variable(listEnd);
    for (const move of moves) {
      forEachEnd(placeOf(unit, body, unit.load(body, this.#state), free), move.statement, (after) => {
        body.set(hasTurn, 1);
        this.#unlessEvident(after, undefined, i32(0), () => {
          const shortcut = body.keep(
            this.#field('shortcuts').add(shortcuts.offsetAt(after, move, this.#scratch)),
          );
          this.#countOr(shortcut.load('i32').sub(8), 0, () => {
            unit.store(body, free, after.state);
            body.set(this.#end, this.#addEntry(free, shortcut));
            body.set(free, free.add(unit.stateBytes));
          });
        });
      });
    }
  }

  write(shortcuts: Shortcuts): void {
    const unit = this.#unit;
    const body = this.#body;
    const side = this.#side;
    const plain = shortcuts.turns?.[side];
    const [listEnd, hasTurn, allowsPlain] = [this.#free, i32(0), i32(0)].map((value) => body.variable(value));
    const list = (name: string, options: Statement): void => {
      if (options !== FAIL)
        body.set(listEnd, waysToPlay(unit, `${name} ${side}`, options)(this.#state, this.#free));
    };
    body.if(
      plain ? this.#field('shortcuts') : i32(0),
      () => {
        list('compulsory captures', plain!.compulsory);
        body.set(allowsPlain, listEnd.eq(this.#free));
        body.if(allowsPlain, () => list('captures', plain!.optional));
      },
      () => body.set(listEnd, allTurns(unit, side)(this.#state, this.#free)),
    );
    body.set(hasTurn, listEnd.ne(this.#free));
    this.#takeListed(listEnd);
    if (plain) body.if(allowsPlain, () => this.#takePlain(plain.moves, shortcuts, listEnd, hasTurn));
    body.if(hasTurn.isZero(), () => body.return(standstillUtility(unit, side)(this.#state, this.#free)));
    body.store(this.#scratch, ENTRIES + 4 * Entry.words.utility, this.#least.and(NO_UTILITY - 1));
    body.store(this.#scratch, ENTRIES + 4 * Entry.words.count, this.#count);
    body.return(this.#end);
  }
}
