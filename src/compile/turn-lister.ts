// How actions join into turns, as code. It follows `rules/pieces/turns.ts`, and writes each resulting state to a list.
import type { Player } from '../core/value.ts';
import {
  OPENING_PLIES,
  alwaysCaptures,
  byPriority,
  type Action,
  type Army,
  type Direction,
} from '../rules/pieces/ruleset.ts';
import {
  i32,
  i64,
  type Body,
  type Callable,
  type Expression,
  type ValueType,
  type Variable,
} from '../wasm/emit.ts';
import { ActionWriter, type Arrival, type Focus, type EmittedLead } from './actions.ts';
import { maskOf } from './bitboards.ts';
import { afterEffects, kept, withPieces, withoutPieces } from './effects.ts';
import { PASSES, PLY, fieldMask, fieldOf, type Program, type State } from './program.ts';

/** The last word of the state after a turn, with no passes counted. */
export function handedOver({ rules }: Program, extra: Expression): Expression {
  const counted =
    rules.start.ply === OPENING_PLIES
      ? extra
      : extra.add(fieldOf(extra, PLY).lt(OPENING_PLIES).to('i64').shift(PLY.at));
  return counted.xor(rules.impartial ? 0 : 1).without(rules.pass === 'free' ? fieldMask(PASSES) : 0);
}

export interface Listing {
  /** Tells apart the functions of different listings. */
  readonly name: string;
  readonly side: Player;
  /** Is given a finished state and free memory, and says whether the turn is illegal. */
  readonly forbids?: Callable;
  /** Priorities among the turn's first actions do not count. */
  readonly ignoresPriority?: boolean;
  /** Turns that do not matter to this may be left out. */
  readonly focus?: Focus;
}

/** The code of one function that adds to the list. */
class TurnWriter {
  readonly #program: Program;
  readonly #listing: Listing;
  readonly #army: Army;
  readonly #body: Body;
  /** The end of the list. */
  readonly #out: Variable;

  constructor(program: Program, listing: Listing, body: Body, out: Variable) {
    this.#program = program;
    this.#listing = listing;
    this.#army = program.rules.armies[listing.side];
    this.#body = body;
    this.#out = out;
  }

  #finish(state: State): void {
    const [program, body, out] = [this.#program, this.#body, this.#out];
    const { forbids } = this.#listing;
    body.if(out.ge(program.limit), () => body.trap());
    program.store(body, out, { ...state, extra: handedOver(program, state.extra) });
    const next = out.add(program.stateBytes);
    body.set(out, forbids ? forbids(out, next).pick(out, next) : next);
  }

  /** Writes some code once, as a function of a state and of single points, and calls it. */
  #call(
    name: string,
    state: State,
    points: readonly Expression[],
    write: (writer: TurnWriter, state: State, ...points: Expression[]) => void,
  ): void {
    const words = [...state.boards, state.extra, ...points];
    const types: ValueType[] = ['i32', ...words.map(({ type }) => type)];
    const call = this.#program.writer.function(
      `${this.#listing.name} ${name}`,
      types,
      (body, out, ...values) => {
        const boards = values.splice(0, state.boards.length);
        write(
          new TurnWriter(this.#program, this.#listing, body, out),
          { boards, extra: values[0] },
          ...values.slice(1),
        );
        body.return(out);
      },
    );
    this.#body.set(this.#out, call(this.#out, ...words));
  }

  #perform(action: Action, state: State, lead: EmittedLead, focus?: Focus): void {
    const arrive = (arrival: Arrival): void => {
      const { type, from, to, jumped, direction } = arrival;
      const { effects, again, sequel, straight } = action;
      if (effects.length === 0 && !again && !sequel) return this.#settle(action, arrival, lead.visited);
      const name = `settle ${this.#program.numberOf(action)} ${type} ${straight && this.#program.numberOf(direction)}`;
      this.#call(
        name,
        arrival.state,
        [from, to, jumped, lead.visited],
        (writer, after, origin, target, hurdle, visited) =>
          writer.#settle(
            action,
            { state: after, type, from: origin, to: target, jumped: hurdle, direction },
            visited,
          ),
      );
    };
    new ActionWriter(this.#program, this.#body, this.#army, action, state, lead, arrive, focus).write();
  }

  /** Adds the turns that go on with the first of these groups that is possible. */
  follow(
    [actions, ...others]: readonly (readonly Action[])[],
    state: State,
    at: Expression,
    focus?: Focus,
  ): void {
    const before = this.#body.keep(this.#out);
    for (const action of actions ?? []) this.#perform(action, state, { at, visited: i64(0) }, focus);
    if (others.length > 0) this.#body.if(this.#out.eq(before), () => this.follow(others, state, at, focus));
  }

  /** The effects of an action, and any promotion. */
  #settle(
    action: Action,
    { state: landed, type, from, to, jumped, direction }: Arrival,
    visited: Expression,
  ): void {
    const [program, body] = [this.#program, this.#body];
    const { state, isJustified } = afterEffects(
      program,
      body,
      this.#army,
      landed,
      action.effects,
      to,
      jumped,
    );
    const { promotion } = program.rules.types[type];
    const stays = (): void =>
      this.#goOn(
        action,
        state,
        action.shoots ? from : to,
        alwaysCaptures(action) ? i64(0) : visited.or(from),
        direction,
      );
    body.if(isJustified, () => {
      if (!promotion || action.shoots || action.way === 'drop' || action.way === 'remove') return stays();
      const promotes = (): void =>
        promotion.to.forEach((promoted) =>
          this.#conclude(action, withPieces(withoutPieces(state, type, to), promoted, to), to),
        );
      if (promotion.optional) stays();
      body.if(to.and(maskOf(promotion.on)), promotes, promotion.optional ? undefined : stays);
    });
  }

  #goOn(
    action: Action,
    state: State,
    at: Expression,
    visited: Expression,
    direction: Direction | undefined,
  ): void {
    if (!action.again) return this.#conclude(action, state, at);
    const before = this.#body.keep(this.#out);
    const only = action.straight ? direction : undefined;
    this.#call(
      `again ${this.#program.numberOf(action)} ${this.#program.numberOf(only)}`,
      state,
      [at, visited],
      (writer, after, piece, seen) =>
        writer.#perform(action, after, { at: piece, visited: seen, repeats: true, direction: only }),
    );
    this.#body.if(action.again === 'must' ? this.#out.eq(before) : i32(1), () =>
      this.#conclude(action, state, at),
    );
  }

  #conclude({ sequel }: Action, unkept: State, at: Expression): void {
    if (!sequel) return this.#finish(unkept);
    const [state, before] = [kept(this.#body, unkept), this.#body.keep(this.#out)];
    this.#call(`sequel ${this.#program.numberOf(sequel)}`, state, [at], (writer, after, piece) =>
      writer.follow(byPriority(sequel.actions), after, piece),
    );
    this.#body.if(sequel.need === 'if-able' ? this.#out.eq(before) : i32(Number(sequel.need === 'may')), () =>
      this.#finish(state),
    );
  }
}

/** A function of a state's address and a list's, which returns the list's end. Passes and swaps are not listed. */
export function turnLister(program: Program, listing: Listing): Callable {
  const { actions } = program.rules.armies[listing.side];
  const groups = listing.ignoresPriority ? [actions] : byPriority(actions);
  return program.writer.function(listing.name, ['i32', 'i32'], (body, address, out) => {
    // A focus could empty a group that is in truth possible, and so let a lower one through.
    new TurnWriter(program, listing, body, out).follow(
      groups,
      program.load(body, address),
      i64(0),
      groups.length === 1 ? listing.focus : undefined,
    );
    body.return(out);
  });
}
