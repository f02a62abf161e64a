// The questions that engines ask of a state, as functions of its address and of free memory.
import { utility16Of } from '../core/ordering.ts';
import type { Outcome, Player } from '../core/value.ts';
import { isOwnOnly } from '../core/placement.ts';
import { OPENING_PLIES, goalChecks, nextSide, royalsOf, type PieceGoal } from '../rules/pieces/ruleset.ts';
import { i32, union, type Body, type Callable, type Expression } from '../wasm/emit.ts';
import type { Focus } from './actions.ts';
import { ahead, maskOf } from './bitboards.ts';
import { showsGoal } from './conditions.ts';
import { PASSES, PLY, SIDE, fieldOf, type Program, type State } from './program.ts';
import { handedOver, turnLister } from './turn-lister.ts';

const finished = (value: Outcome): number => utility16Of({ value, plies: value === 'draw' ? null : 0 });

function question(
  program: Program,
  name: string,
  write: (body: Body, address: Expression, free: Expression) => void,
): Callable {
  return program.writer.function(name, ['i32', 'i32'], write);
}

/** Whether `side`, to move, could capture a royal piece. Undefined if there is none. */
export function takesRoyal(program: Program, side: Player): Callable | undefined {
  const royals = royalsOf(program.rules, nextSide(program.rules, side));
  if (royals.length === 0) return undefined;
  return question(program, `takes royal ${side}`, (body, address, free) => {
    const count = (at: Expression): Expression =>
      program.pointsWith(program.load(body, at), royals).popcount();
    const list = turnLister(program, {
      name: `attacks ${side}`,
      side,
      ignoresPriority: true,
      focus: { victims: royals, arrivals: [] },
    });
    const [before, end] = [body.keep(count(address)), body.keep(list(address, free))];
    program.forEachState(body, free, end, (child) => body.if(count(child).lt(before), () => body.return(1)));
    body.return(0);
  });
}

/** Lists the legal turns that are made of actions. */
function activeTurns(program: Program, side: Player, name = 'all', focus?: Focus): Callable {
  return turnLister(program, {
    name: `${name} turns ${side}`,
    side,
    forbids: takesRoyal(program, nextSide(program.rules, side)),
    focus,
  });
}

/** The replies that can undo a goal, where only a capture can. */
function threatsTo(goal: PieceGoal): Focus | undefined {
  const needsOnlyPresence =
    goal.kind === 'counts'
      ? goal.counts.length === 1 && goal.counts[0].bounds[0] > 0
      : goal.kind === 'connections' || goal.patterns.every(isOwnOnly);
  return needsOnlyPresence ? { victims: goal.types, arrivals: [] } : undefined;
}

/** As `goalMerit`, but written in place. */
export function writeGoalChecks(
  program: Program,
  body: Body,
  side: Player,
  state: State,
  address: Expression,
  free: Expression,
): Expression {
  const merit = body.variable(i32(0));
  // The first goal that holds counts, so it is tested last.
  for (const { goal, holder, outcome } of goalChecks(program.rules, side).toReversed()) {
    const shows = (at: Body, board: State): Expression =>
      showsGoal(program, at, board, program.rules.armies[holder], goal);
    const isShown = shows(body, state);
    if (!goal.secure) {
      body.set(merit, isShown.pick(i32(finished(outcome)), merit));
      continue;
    }
    const name = `secure ${program.numberOf(goal)}`;
    const isSecure = question(program, `${name} ${side}`, (inner, position, spare) => {
      const end = inner.keep(activeTurns(program, side, name, threatsTo(goal))(position, spare));
      program.forEachState(inner, spare, end, (child) =>
        inner.if(shows(inner, program.load(inner, child)).isZero(), () => inner.return(0)),
      );
      inner.return(1);
    });
    body.if(isShown, () => body.set(merit, isSecure(address, free).pick(i32(finished(outcome)), merit)));
  }
  return merit;
}

/** The merit for the player to move if a goal has ended the game, and otherwise 0. */
export function goalMerit(program: Program, side: Player): Callable {
  return question(program, `goal ${side}`, (body, address, free) =>
    body.return(writeGoalChecks(program, body, side, program.load(body, address), address, free)),
  );
}

/** Writes the state after a pass. */
function writePass(program: Program, body: Body, state: State, at: Expression): void {
  const passes = program.rules.pass === 'free' ? fieldOf(state.extra, PASSES).add(1).shift(PASSES.at) : 0;
  program.store(body, at, { ...state, extra: handedOver(program, state.extra).or(passes) });
}

function swapped(program: Program, { boards, extra }: State): State {
  const { types, colourSwap } = program.rules;
  const hands = types.map(({ counterpart }, type) =>
    fieldOf(extra, program.hands[counterpart]).shift(program.hands[type].at),
  );
  return {
    boards: types.map(({ counterpart }) => ahead(boards[counterpart], colourSwap!)),
    extra: union(hands)
      .or(OPENING_PLIES << PLY.at)
      .or(fieldOf(extra, SIDE).xor(1)),
  };
}

/** Lists every turn of a state in which no goal has ended the game, and returns the list's end. */
export function allTurns(program: Program, side: Player): Callable {
  const { rules, stateBytes } = program;
  const active = activeTurns(program, side);
  if (rules.pass === 'never' && !rules.swap) return active;
  return question(program, `turns with passes ${side}`, (body, address, out) => {
    const [state, other] = [program.load(body, address), nextSide(rules, side)];
    if (rules.pass === 'free') body.if(fieldOf(state.extra, PASSES).eq(2), () => body.return(out));
    const end = body.variable(active(address, out));
    const next = end.add(stateBytes);
    body.if(rules.pass === 'forced' ? end.eq(out) : i32(Number(rules.pass === 'free')), () => {
      writePass(program, body, state, end);
      body.if((takesRoyal(program, other)?.(end, next) ?? i32(0)).isZero(), () =>
        body.set(
          end,
          rules.pass === 'free' ? next : activeTurns(program, other)(end, next).eq(next).pick(end, next),
        ),
      );
    });
    body.if(rules.swap ? fieldOf(state.extra, PLY).eq(1) : i32(0), () => {
      program.store(body, end, swapped(program, state));
      body.set(end, next);
    });
    body.return(end);
  });
}

/** The merit of a state that has neither a goal nor a move. */
export function standstillMerit(program: Program, side: Player): Callable {
  const { rules, stateBytes } = program;
  return question(program, `standstill ${side}`, (body, address, free) => {
    const [state, other] = [program.load(body, address), nextSide(rules, side)];
    const attacks = takesRoyal(program, other);
    if (attacks) {
      writePass(program, body, state, free);
      body.if(attacks(free, free.add(stateBytes)), () => body.return(finished('loss')));
    }
    if (rules.majority) {
      const [own, enemy] = [side, other].map((player) =>
        body.keep(program.pointsWith(state, rules.armies[player].majority!).popcount()),
      );
      const [leading, trailing] =
        rules.majority === 'win' ? (['win', 'loss'] as const) : (['loss', 'win'] as const);
      body.if(own.ne(enemy), () =>
        body.return(own.gt(enemy).pick(i32(finished(leading)), finished(trailing))),
      );
    } else if (rules.pass === 'free')
      body.if(fieldOf(state.extra, PASSES).eq(2), () => body.return(finished('draw')));
    body.return(finished(rules.stuck));
  });
}

/** The moves by which `side` can complete a goal, where those are captures and arrivals. */
function chancesOf({ rules }: Program, side: Player): Focus | undefined {
  const goals = goalChecks(rules, nextSide(rules, side))
    .filter(({ outcome }) => outcome === 'loss')
    .map(({ goal }) => goal);
  const counts = goals.map((goal) => (goal.kind === 'counts' ? goal.counts[0] : undefined));
  if (!counts.every((count) => count !== undefined)) return undefined;
  return {
    victims: counts.flatMap(({ types, bounds }) => (bounds[0] === 0 ? types : [])),
    arrivals: counts
      .filter(({ bounds }) => bounds[0] > 0)
      .map(({ types, points }) => ({ types, points: maskOf(points) })),
  };
}

/** Whether a player can win at once by a goal. It may miss such a win, but what it finds is one. */
export function winsAtOnce(program: Program, side: Player): Callable {
  return question(program, `wins at once ${side}`, (body, address, free) => {
    const focus = chancesOf(program, side);
    if (program.rules.pass === 'free')
      body.if(fieldOf(program.load(body, address).extra, PASSES).eq(2), () => body.return(0));
    const end = body.keep(
      (focus ? activeTurns(program, side, 'winning', focus) : activeTurns(program, side))(address, free),
    );
    program.forEachState(body, free, end, (child) => {
      const merit = writeGoalChecks(
        program,
        body,
        nextSide(program.rules, side),
        program.load(body, child),
        child,
        end,
      );
      body.if(merit.eq(finished('loss')), () => body.return(1));
    });
    body.return(0);
  });
}
