// The rules as the module that the material kernel calls.
import { Compilation } from '../../compile/compilation.ts';
import { numberAt } from '../../compile/expressions.ts';
import { writeGoalChecks } from '../../compile/play.ts';
import { placeOf, someTurn } from '../../compile/turns.ts';
import { capturesToWin, findsWin } from '../../compile/wins.ts';
import { ILLEGAL, STATE } from '../../generated/material-layout.ts';
import type { KnownProgram } from '../../program/source.ts';
import { union } from '../../wasm/emit.ts';
import { Expansion, Shortcuts, WIN_IN_ONE } from './expansion.ts';

/** All arguments but the stamp are addresses. */
export interface MaterialFunctions {
  setLimit(limit: number): void;
  /** `ILLEGAL`, or the utility of a state in which a goal has been reached or can be at once, or else 0. */
  judge(state: number, free: number): number;
  /**
   * For the state in a thread's scratch memory: writes an `Entry` for each turn, and returns their end, or the utility if there is
   * none. A summary comes first, for the turns that need no entry: the least of the utilities that are evident, and the count of the
   * turns whose pattern has nothing to learn and was last counted with the upper half of this stamp.
   */
  expand(scratch: number, free: number, tier: number, stamp: bigint): number;
  leadsTo(state: number, child: number, free: number): number;
}

export interface MaterialCode {
  readonly unit: Compilation;
  /** What the table `Tier.shortcuts` takes, or 0 if the code uses none. */
  readonly shortcutBytes: number;
}

export function compileForMaterial({ program, facts }: KnownProgram): MaterialCode {
  const unit = new Compilation(program, facts.index());
  const { writer } = unit;
  const shortcuts = new Shortcuts(unit);
  writer.export('judge', 2, (body, state, free) =>
    unit.forEachSide(body, state, (side) => {
      const place = placeOf(unit, body, unit.load(body, state), free);
      body.if(numberAt(place, program.sides[side].isLegal).isZero(), () => body.return(ILLEGAL));
      const utility = body.keep(writeGoalChecks(unit, body, side, place.state, free));
      body.if(utility, () => body.return(utility));
      body.if(capturesToWin(place, side), () => body.return(WIN_IN_ONE));
      body.return(findsWin(place, side, state).mul(WIN_IN_ONE));
    }),
  );
  writer.export('expand', ['i32', 'i32', 'i32', 'i64'], (body, ...values) =>
    unit.forEachSide(body, values[0].add(STATE), (side) =>
      new Expansion(unit, body, side, values).write(shortcuts),
    ),
  );
  writer.export('leadsTo', 3, (body, state, child, free) =>
    unit.forEachSide(body, state, (side) =>
      body.return(
        someTurn(placeOf(unit, body, unit.load(body, state), free), {
          name: `leads to ${side}`,
          turn: program.sides[side].turn,
          noted: child,
          test: (after, wanted) =>
            union(unit.wordsOf(after.state).map((word, i) => word.xor(wanted.load('i64', 8 * i)))).isZero(),
        }),
      ),
    ),
  );
  return { unit, shortcutBytes: shortcuts.bytes };
}
