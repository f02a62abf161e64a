// The method for a race to make a pattern. Each drop is followed for as long as the replies are forced, and is listed only if
// that and pairing leave the question open. race.ts has the words.
import { Bits } from '../../compile/bits.ts';
import type { State } from '../../compile/compilation.ts';
import { isOwnOnly } from '../../core/placement.ts';
import { pointsAhead, type Direction } from '../../program/geometry.ts';
import { cellsOf } from '../../program/position.ts';
import { EMPTY, isImpartial, type Program } from '../../program/program.ts';
import { i32, i64, type Expression } from '../../wasm/emit.ts';
import { dropGameOf, isPiecesOf, listDrops, pointsWith, raceGoals, type Drop } from './drops.ts';
import { WIN, type Method, type NodeWriter } from './node.ts';
import { DropPairing } from './pairing.ts';
import { Race, type RacePosition } from './race.ts';

/** What adds to the promise of a drop. */
const PROMISE = {
  /** Each pattern through its column, and each through its point. */
  column: 64,
  point: 100,
  /** Each pattern of the opponent's that it spoils, and again if that was begun. */
  spoiled: 300,
  spoiledBegun: 500,
  /** Each begun pattern that it adds to. */
  continued: 2000,
  /** Each threat that it leaves, unless that is just above one of the opponent's, and again if pairing favours it. */
  threat: 8192,
};

/** What is being asked, in the terms of a board that fills up. */
interface Question {
  /** The number of empty points. */
  readonly points: Expression;
  /** How many of them must be left when the game is won, for that to answer the question. */
  readonly spare: Expression;
}

function questionOf(node: NodeWriter, empty: Expression): Question {
  const { body } = node;
  const [points, beta] = [body.keep(empty.popcount().to('i32')), body.keep(node.get('beta'))];
  const plies = body.keep(node.reaches(i32(0)).pick(beta.add(WIN - 1), i32(WIN).sub(beta)));
  return { points, spare: body.keep(plies.lt(points).pick(points.sub(plies), 0)) };
}

function prioritiesOf(patterns: readonly (readonly number[])[], gravity: Direction | undefined): Uint32Array {
  const foot = (point: number): number => (gravity && pointsAhead(gravity, point).at(-1)) ?? point;
  const [byPoint, byColumn] = [new Uint32Array(64), new Uint32Array(64)];
  for (const point of patterns.flat()) {
    byPoint[point]++;
    byColumn[foot(point)]++;
  }
  return byPoint.map(
    (count, point) => count && PROMISE.point * count + PROMISE.column * byColumn[foot(point)],
  );
}

/** Returns what writes the promise of a drop on a point, given the threats that the mover then has. */
function promiser(
  race: Race,
  pairing: DropPairing | undefined,
  {
    families,
    tokens,
    threats,
    empty,
  }: Pick<RacePosition, 'families' | 'tokens' | 'empty'> & { threats: Expression },
  priorities: number,
): (point: Expression, made: Expression) => Expression {
  const { body } = race.node;
  const weighted = (player: number, weight: number, isBegun: boolean) =>
    families[player].map((family) => {
      const live = race.anchorsIn(family, body.keep(tokens[player].or(empty)));
      const anchors = body.keep(isBegun ? live.and(race.anchorsThrough(family, tokens[player])) : live);
      return { family, weight, anchors };
    });
  // Where every point is open, these counts were found to order the drops worse than the points alone do.
  const counted = !pairing
    ? []
    : [
        ...weighted(0, PROMISE.continued, true),
        ...weighted(1, PROMISE.spoiled, false),
        ...weighted(1, PROMISE.spoiledBegun, true),
      ];
  return (point, made) => {
    const useful = body.keep(made.without(race.above(threats)));
    const paired = pairing ? useful.and(pairing.moversPoints(empty, empty.xor(point))).popcount() : 0;
    const promise = counted.reduce(
      (sum, { family, weight, anchors }) =>
        sum.add(anchors.and(race.anchorsThrough(family, point)).popcount().mul(weight)),
      useful.popcount().add(paired).mul(PROMISE.threat),
    );
    return promise.to('i32').add(point.ctz().to('i32').shift(2).load('i32', priorities));
  };
}

/**
 * Plays on from the position after a drop while there is just one safe reply, and then tries pairing. Calls `ifAtLeast` with any
 * lower bound that this gives for the drop, and `ifAtMost` with any upper bound.
 */
function followForced(
  race: Race,
  pairing: DropPairing | undefined,
  start: RacePosition,
  { points, spare }: Question,
  ifAtLeast: (utility: Expression) => void,
  ifAtMost: (utility: Expression) => void,
): void {
  const { body } = race.node;
  const [tokens, threats] = [start.tokens, start.threats].map((sets) =>
    sets.map((set) => body.variable(set)),
  );
  const [empty, goesOn] = [body.variable(start.empty), body.variable(i32(1))];
  /** The player who waits does no worse than a draw or, if it `wins`, than a win within so many plies. Its own are odd or even. */
  function holds(waiting: number, wins: Expression, plies: Expression): void {
    if (waiting === 1) ifAtLeast(body.keep(wins.pick(i32(WIN).sub(plies.sub(1).or(1)), 0)));
    else ifAtMost(body.keep(wins.pick(plies.without(1).sub(WIN), 0)));
  }
  function step(mover: number, waiting: number): void {
    const inTurn = <T>(pair: readonly T[]): T[] => [pair[mover], pair[waiting]];
    const position = {
      families: inTurn(start.families),
      tokens: inTurn(tokens),
      threats: inTurn(threats),
      empty,
    };
    const safe = race.safe(race.open(empty), threats[waiting]);
    body.set(goesOn, safe.popcount().eq(1));
    body.if(
      goesOn,
      () => {
        body.set(tokens[mover], tokens[mover].or(safe));
        body.set(empty, empty.xor(safe));
        body.set(threats[mover], race.threats(start.families[mover], tokens[mover], empty));
        body.set(threats[waiting], threats[waiting].and(empty));
      },
      () =>
        body.if(
          safe,
          () => pairing?.ifAnswered(position, spare, (wins) => holds(waiting, wins, points.sub(spare))),
          () => {
            holds(waiting, empty.isSet(), points.sub(empty.popcount().to('i32')).add(2));
            body.if(empty.isZero(), () => holds(mover, i32(0), points));
          },
        ),
    );
  }
  body.while(goesOn, () => {
    step(0, 1);
    body.if(goesOn, () => step(1, 0));
  });
}

/**
 * The state with some dead tokens given to both players. All positions that differ only in the colours of those share its key, which
 * is no other position's.
 */
function withDead(state: State, dead: Expression): State {
  return { ...state, sets: state.sets.map((set) => (set.isNone ? set : set.or(new Bits([dead])))) };
}

function write(node: NodeWriter, drops: readonly Drop[], patterns: readonly (readonly number[])[][]): void {
  const { unit, body, side } = node;
  const sides = [side, 1 - side];
  const [state, { gravity, type }] = [unit.load(body, node.address), drops[side]];
  const race = new Race(node, gravity);
  const pairing = gravity && new DropPairing(race, gravity);
  const [own, enemy] = sides.map((one) => pointsWith(node, state, drops[one].type));
  const families = sides.map((one) => unit.board.familiesOf(patterns[one].map((points) => [points])));
  const empty = pointsWith(node, state, EMPTY);
  const open = race.open(empty);
  const isRoot = body.keep(node.get('ply').eq(1));
  // Deeper down, the move before was listed only if it left no win, and with a note of the threats that it made.
  const threats = body.variable(node.address.load('i64', unit.stateBytes));
  body.if(isRoot, () => {
    body.if(race.threats(families[0], own, empty).and(open), () => node.settle(WIN - 1));
    body.set(threats, race.threats(families[1], enemy, empty));
  });
  body.if(open.isZero(), () => node.settle(0));
  const safe = race.safe(open, threats);
  body.if(safe.isZero(), () => node.settle(2 - WIN));
  node.bound(4 - WIN, WIN - 3);
  // A drop that is the only safe one was followed when the move before it was listed.
  body.if(safe.popcount().eq(1).without(isRoot), () => {
    listDrops(node, state, type, safe, (point, note, add) => {
      body.store(note, 0, race.threats(families[0], own.or(point), empty.xor(point)));
      add(i32(0));
    });
    body.return(0);
  });
  const ownLive = race.live(families[0], own.or(empty));
  // Only the question can say whose chances matter: a player without room for a pattern does not win.
  body.if(
    node.reaches(i32(0)),
    () => body.if(race.hasPattern(families[1], enemy.or(empty)).isZero(), () => node.bound(0, WIN - 3)),
    () => body.if(ownLive.isZero(), () => node.bound(4 - WIN, 0)),
  );
  const priorities = unit.tables.add(prioritiesOf(patterns[side], gravity));
  const promiseOf = promiser(race, pairing, { families, tokens: [own, enemy], threats, empty }, priorities);
  const [question, floor] = [questionOf(node, empty), body.variable(i32(4 - WIN))];
  // The root and its moves have their plain keys, by which stored proofs know them.
  const mayBeDead = body.keep(
    node.canShareAPoint(drops.map((drop) => drop.type)) ? isRoot.pick(i64(0), -1) : i64(0),
  );
  listDrops(node, state, type, safe, (point, note, add) => {
    const [left, mine] = [body.keep(empty.xor(point)), body.keep(own.or(point))];
    const [made, isOpen] = [race.threats(families[0], mine, left), body.variable(i32(1))];
    followForced(
      race,
      pairing,
      {
        families: families.toReversed(),
        tokens: [enemy, mine],
        threats: [threats.and(left), made],
        empty: left,
      },
      question,
      (utility) => body.if(node.reaches(utility), () => node.bound(utility, WIN - 3)),
      (utility) =>
        body.if(node.reaches(utility).isZero(), () => {
          body.set(isOpen, 0);
          body.set(floor, floor.signedLt(utility).pick(utility, floor));
        }),
    );
    body.if(isOpen, () => {
      body.store(note, 0, made);
      const dead = mine.without(ownLive).or(enemy.without(race.live(families[1], enemy.or(left))));
      add(promiseOf(point, made), (after) => withDead(after, body.keep(dead.and(mayBeDead))));
    });
  });
  node.unlisted(floor);
  // A win in three plies would have been found above.
  node.set('upper', i32(WIN - 5));
}

/** Whether no token hangs above an empty point. Under gravity the method relies on that. */
function isSettled(cells: readonly number[], gravity: Direction | undefined): boolean {
  return !gravity?.some((to, from) => to >= 0 && cells[from] !== EMPTY && cells[to] === EMPTY);
}

export function byPatterns(program: Program): Method | undefined {
  const game = isImpartial(program) ? undefined : dropGameOf(program);
  const goals = game?.stuck === 'draw' ? raceGoals(program, game) : undefined;
  if (!game || !goals) return undefined;
  const { drops } = game;
  const areOwn = goals.every((some, side) =>
    some.every(
      (goal) =>
        goal.form === 'matches' &&
        isPiecesOf(goal.own, drops[side].type) &&
        goal.patterns.every((one) => isOwnOnly(one) && one.own.length > 0),
    ),
  );
  if (!areOwn || drops[0].gravity?.join() !== drops[1].gravity?.join()) return undefined;
  const patterns = goals.map((some) =>
    some.flatMap((goal) => (goal.form === 'matches' ? goal.patterns.map(({ own }) => own) : [])),
  );
  return {
    symmetricPlies: 14,
    ignoresHistory: true,
    accepts: (position) => isSettled(cellsOf(program, position), drops[0].gravity),
    write: (node) => write(node, drops, patterns),
  };
}
