// Random games as code. The state stays in local variables from the first ply to the last.
import type { Player } from '../core/value.ts';
import { canMatter, focusOf } from '../program/facts/focus.ts';
import { upTo } from '../program/geometry.ts';
import { isImpartial, type Condition, type EndingRule, type Program } from '../program/program.ts';
import { numbering, Spelling } from '../program/spelling.ts';
import { i32, type Body, type Expression, type Variable } from '../wasm/emit.ts';
import { SetVariable, type Bits } from './bits.ts';
import { Chance } from './chance.ts';
import { kept, type Compilation, type State } from './compilation.ts';
import { aside, numberAt, setAt, type Place } from './expressions.ts';
import { distinctTurns, movesOf } from './move-generator.ts';
import { pickListed, writePick, type PickPlace } from './picks.ts';
import { finalGain, leadIn } from './scores.ts';
import { placeOf } from './turns.ts';

export interface PlayoutFunctions {
  setLimit(limit: number): void;
  /** Lists the states to which a state has a move, and returns the list's end. */
  moves(state: number, free: number): number;
  /** The number of the goal that has ended the game, or 0. */
  goal(state: number, free: number): number;
  /** In a game with a score: the first player's lead if the game ends in this state. */
  finalLead(state: number, free: number): number;
  /**
   * Plays at random until the game ends, or `cap` plies have been played. Returns the number of the ending, or 0 if the game
   * was cut off. The last state is left at `last`, and after it the number of plies.
   */
  playout(state: number, free: number, last: number, seedHigh: number, seedLow: number, cap: number): number;
}

/** The ways in which a game can end. Their numbers begin at 1. */
export function endingsOf({ sides }: Program): EndingRule[] {
  return sides.flatMap(({ goals, standstills }) => [...goals, ...standstills]);
}

/** What has been found of the points that a chain joins to one region. It carries over from ply to ply. */
interface Chain {
  readonly joined: SetVariable;
  /** The region, and the neighbours of `joined`. */
  readonly border: SetVariable;
}

class PlayoutWriter {
  readonly #unit: Compilation;
  readonly #body: Body;
  readonly #free: Expression;
  readonly #words: Variable[] = [];
  readonly #state: State;
  readonly #spelling: Spelling;
  /** By the spelling of a goal's condition. */
  readonly #chains = new Map<string, Chain[]>();
  /** The number of the ending, once there is one. */
  readonly ending: Variable;

  constructor(unit: Compilation, body: Body, address: Expression, free: Expression) {
    const { program } = unit;
    this.#unit = unit;
    this.#body = body;
    this.#free = free;
    this.#state = unit.stateOf((word) => (this.#words[word] = body.variable(address.load('i64', 8 * word))));
    this.#spelling = new Spelling(program, upTo(program.size), false, numbering());
    this.ending = body.variable(i32(0));
    for (const { goals } of program.sides) for (const goal of goals) this.#addChains(goal.if);
  }

  #addChains(condition: Condition): void {
    if (condition.form !== 'joins' || condition.regions.some(({ form }) => form !== 'points')) return;
    const { board } = this.#unit;
    const name = this.#spelling.expression(condition);
    const { regions, least } = condition;
    const followed = regions.length === 2 && least === 2 ? regions.slice(0, 1) : regions;
    if (this.#chains.has(name)) return;
    const chains = followed.map(() => ({
      joined: new SetVariable(this.#body, board.none),
      border: new SetVariable(this.#body, board.none),
    }));
    this.#chains.set(name, chains);
  }

  #place(): Place {
    return placeOf(this.#unit, this.#body, kept(this.#body, this.#state), this.#free);
  }

  /** As the form `joins`, but the floods go on from where they stopped, unless they have lost a point. */
  #joins(place: Place, condition: Condition & { form: 'joins' }, chains: readonly Chain[]): Expression {
    const body = this.#body;
    const { board } = this.#unit;
    const [within, ...regions] = [condition.within, ...condition.regions].map((set) => setAt(place, set));
    chains.forEach(({ joined, border }, i) => {
      body.if(joined.without(within).any(), () => [joined, border].forEach((set) => set.assign(board.none)));
      const fresh = new SetVariable(body, border.or(regions[i]).and(within).without(joined));
      body.while(fresh.any(), () => {
        joined.assign(joined.or(fresh));
        border.assign(border.or(board.image(body, fresh, condition.relation)));
        fresh.assign(border.and(within).without(joined));
      });
    });
    // `atLeast[n]` has the points that are joined to n regions or more.
    let atLeast: Bits[] = [within, ...upTo(condition.least).map(() => board.none)];
    regions.forEach((region, i) => {
      const joined = chains[i]?.joined ?? region;
      atLeast = atLeast.map((set, n, all) => (n === 0 ? set : set.or(all[n - 1].and(joined)).kept(body)));
    });
    return atLeast[condition.least].any().isSet();
  }

  /** Sets `ending` by the first rule that holds. */
  #test(rules: readonly EndingRule[], place = this.#place()): void {
    if (rules.length === 0) return;
    const [rule, ...others] = rules;
    const chains = this.#chains.get(this.#spelling.expression(rule.if));
    this.#body.if(
      chains && rule.if.form === 'joins' ? this.#joins(place, rule.if, chains) : numberAt(place, rule.if),
      () => this.#body.set(this.ending, endingsOf(this.#unit.program).indexOf(rule) + 1),
      () => this.#test(others, aside(place)),
    );
  }

  /** Whether a goal is known not to hold after a turn, because it did not before, and the turn cannot bring it about. */
  #staysUnmet({ if: condition }: EndingRule, mover: Player): boolean {
    const { program } = this.#unit;
    const { goals, turn } = program.sides[mover];
    const name = this.#spelling.expression(condition);
    const focus = focusOf(program, condition, true);
    return (
      !!focus && !canMatter(turn, focus) && goals.some((goal) => this.#spelling.expression(goal.if) === name)
    );
  }

  forEachSide(write: (side: Player) => void): void {
    this.#body.if(
      isImpartial(this.#unit.program) ? i32(0) : this.#state.fields[0].to('i32').and(1),
      () => write(1),
      () => write(0),
    );
  }

  /** `mover` is the player who has just moved, if the goals were tested before that. */
  testGoals(mover?: Player): void {
    this.forEachSide((side) =>
      this.#test(
        this.#unit.program.sides[side].goals.filter(
          (goal) => mover === undefined || !this.#staysUnmet(goal, mover),
        ),
      ),
    );
  }

  /** Sets `picked` to the address of the state after a random move, or else sets `ending`. */
  pick(side: Player, choice: Pick<PickPlace, 'chance' | 'isEven' | 'picked'>): void {
    const [unit, body, free] = [this.#unit, this.#body, this.#free];
    const { turn, standstills } = unit.program.sides[side];
    const place = { ...this.#place(), ...choice, side };
    body.set(choice.picked, 0);
    writePick(place, turn);
    body.if(choice.picked.isZero(), () => {
      const list = free.add(unit.stateBytes);
      this.store(free);
      pickListed(place, list, body.keep(distinctTurns(unit, side)(free, list)));
      body.if(choice.picked.isZero(), () => this.#test(standstills));
    });
  }

  load(address: Expression): void {
    this.#words.forEach((word, i) => this.#body.set(word, address.load('i64', 8 * i)));
  }

  store(address: Expression): void {
    this.#unit.store(this.#body, address, this.#state);
  }
}

/** Stands for the ending of a game that is cut off, until the playout returns. */
const CUT_OFF = -1;

/** With `isEven`, all moves are equally likely. Without it the playouts of some games are much faster. */
export function writePlayoutFunctions(unit: Compilation, isEven: boolean): void {
  unit.writer.export('moves', 2, (body, address, free) =>
    unit.forEachSide(body, address, (side) => body.return(movesOf(unit, side)(address, free))),
  );
  unit.writer.export('goal', 2, (body, address, free) => {
    const writer = new PlayoutWriter(unit, body, address, free);
    writer.testGoals();
    body.return(writer.ending);
  });
  if (unit.program.scoring)
    unit.writer.export('finalLead', 2, (body, address, free) =>
      body.return(leadIn(unit, unit.load(body, address), 0).add(finalGain(unit, 0)(address, free))),
    );
  unit.writer.export('playout', 6, (body, address, free, last, seedHigh, seedLow, cap) => {
    const writer = new PlayoutWriter(unit, body, address, free);
    const chance = new Chance(unit, body, seedHigh.to('i64').shift(32).or(seedLow.to('i64')));
    const [plies, picked] = [body.variable(i32(0)), body.variable(i32(0))];
    writer.testGoals();
    body.while(writer.ending.isZero(), () =>
      writer.forEachSide((side) => {
        writer.pick(side, { chance, isEven, picked });
        body.if(picked, () =>
          body.if(
            plies.eq(cap),
            () => body.set(writer.ending, CUT_OFF),
            () => {
              writer.load(picked);
              body.set(plies, plies.add(1));
              writer.testGoals(side);
            },
          ),
        );
      }),
    );
    writer.store(last);
    body.store(last, unit.stateBytes, plies);
    body.return(writer.ending.eq(CUT_OFF).pick(i32(0), writer.ending));
  });
}
