// Where one action can take a piece, as code. It follows `rules/pieces/actions.ts`.
import {
  EMPTY,
  OPENING_PLIES,
  type Action,
  type Army,
  type CountRange,
  type Content,
  type Direction,
} from '../rules/pieces/ruleset.ts';
import { i32, i64, union, type Body, type Expression } from '../wasm/emit.ts';
import {
  ahead,
  behind,
  brinkOf,
  familiesOf,
  fittingAnchors,
  maskOf,
  pointsAhead,
  reachOf,
} from './bitboards.ts';
import { matches } from './conditions.ts';
import { afterCapture, effectivePoints, runFrom, withPieces, withoutPieces } from './effects.ts';
import { PLY, fieldMask, fieldOf, type Program, type State } from './program.ts';

/** How an action follows on from an earlier one of the turn. Points are single bits, and 0 stands for none. */
export interface EmittedLead {
  readonly at: Expression;
  /** Where the piece may not land. */
  readonly visited: Expression;
  readonly repeats?: boolean;
  readonly direction?: Direction;
}

/** A piece of `type` has landed, and the action's effects are still to come. */
export interface Arrival {
  readonly state: State;
  readonly type: number;
  readonly from: Expression;
  readonly to: Expression;
  readonly jumped: Expression;
  readonly direction?: Direction;
}

/** The moves that matter to a question: those that take one of `victims`, or bring some types to some points. */
export interface Focus {
  readonly victims: Content;
  readonly arrivals: readonly { readonly types: Content; readonly points: bigint }[];
}

/** With more pieces of a type than this, steps are taken direction by direction, and otherwise piece by piece. */
const FEW_PIECES = 3;
const NONE = i64(0);

export class ActionWriter {
  readonly #program: Program;
  readonly #body: Body;
  readonly #army: Army;
  readonly #action: Action;
  readonly #state: State;
  readonly #lead: EmittedLead;
  readonly #arrive: (arrival: Arrival) => void;
  readonly #focus: Focus | undefined;

  constructor(
    program: Program,
    body: Body,
    army: Army,
    action: Action,
    state: State,
    lead: EmittedLead,
    arrive: (arrival: Arrival) => void,
    focus?: Focus,
  ) {
    this.#program = program;
    this.#body = body;
    this.#army = army;
    this.#action = action;
    this.#state = state;
    this.#lead = lead;
    this.#arrive = arrive;
    const { way, effects, again, sequel, placements, actors } = action;
    const isPlain =
      ['slide', 'hop', 'fly', 'drop'].includes(way) &&
      effects.length === 0 &&
      !again &&
      !sequel &&
      !placements;
    this.#focus = isPlain && !actors.some((type) => focus?.victims.includes(type)) ? focus : undefined;
  }

  #pointsWith(content: Content): Expression {
    return this.#body.keep(this.#program.pointsWith(this.#state, content));
  }

  /** The points that have such a neighbour. */
  #beside(content: Content): Expression {
    const set = this.#pointsWith(content);
    return union(this.#action.neighbours.map((direction) => behind(set, direction)));
  }

  /** Where a piece of this type may land, whatever stands there. */
  #destinations(type: number): Expression {
    const { to, nextTo, awayFrom, onto, lands = type } = this.#action;
    let points = i64(maskOf(to)).without(this.#lead.visited);
    if (this.#focus) {
      const becomes = [lands, ...(this.#program.rules.types[lands].promotion?.to ?? [])];
      const arrivals = this.#focus.arrivals.filter(({ types }) => becomes.some((one) => types.includes(one)));
      const victims = this.#program.pointsWith(
        this.#state,
        this.#focus.victims.filter((victim) => onto.includes(victim)),
      );
      points = points.and(union([victims, ...arrivals.map((arrival) => i64(arrival.points))]));
    }
    if (nextTo) points = points.and(this.#beside(nextTo));
    return this.#body.keep(awayFrom ? points.without(this.#beside(awayFrom)) : points);
  }

  #origins(content: Content): Expression {
    const { from, samePiece, touching } = this.#action;
    let points = this.#program.pointsWith(this.#state, content).and(maskOf(from));
    if (samePiece || this.#lead.repeats) points = points.and(this.#lead.at);
    return this.#body.keep(touching ? points.and(this.#beside(touching)) : points);
  }

  #lifted(type: number, from: Expression): State {
    const { leaves } = this.#action;
    if (leaves === 'itself') return this.#state;
    const state = withoutPieces(this.#state, type, from);
    return leaves === undefined ? state : withPieces(state, leaves, from);
  }

  #putDown(
    state: State,
    actor: number,
    from: Expression,
    to: Expression,
    direction?: Direction,
    jumped = NONE,
  ): void {
    const { lands: type = actor, onto } = this.#action;
    const cleared = afterCapture(this.#program, this.#army, state, to, onto);
    this.#arrive({ state: withPieces(cleared, type, to), type, from, to, jumped, direction });
  }

  /** Where a piece can land after crossing `passable` points from `start`, and whether it can go off the board. */
  #landings(
    start: Expression,
    direction: Direction,
    passable: Expression,
    landable: Expression,
    [least, most]: CountRange,
  ): { targets: Expression; goesOff: Expression } {
    const { off, farthest } = this.#action;
    let [front, targets, goesOff] = [start, NONE, NONE];
    for (let distance = 1; distance <= Math.min(most, reachOf(direction) + Number(off)); distance++) {
      const reached = this.#body.keep(ahead(front, direction));
      const hit = reached.and(landable);
      if (distance >= least) {
        targets = this.#body.keep(farthest ? hit.pick(hit, targets) : targets.or(hit));
        if (off) goesOff = goesOff.or(front.and(brinkOf(direction)));
      }
      front = reached.and(passable);
    }
    return { targets: farthest && off ? goesOff.pick(NONE, targets) : targets, goesOff };
  }

  #travel(
    type: number,
    from: Expression,
    { targets, goesOff }: { targets: Expression; goesOff: Expression },
    destinations: Expression,
    direction?: Direction,
    jumped?: Expression,
  ): void {
    const land = (to: Expression): void =>
      this.#putDown(this.#lifted(type, from), type, from, to, direction, jumped);
    this.#body.forEachBit(targets.and(destinations), land);
    this.#body.if(goesOff, () => land(NONE));
  }

  #steps(type: number, origins: Expression, open: Expression, directions: readonly Direction[]): void {
    const [program, body] = [this.#program, this.#body];
    const movers = (direction: Direction): Expression => origins.and(behind(open, direction));
    if (
      this.#action.straight ||
      directions.length === 1 ||
      (program.material.most[type] > FEW_PIECES && !this.#focus && program.rules.types.length <= 4)
    ) {
      for (const direction of directions)
        body.forEachBit(movers(direction), (from) =>
          this.#putDown(this.#lifted(type, from), type, from, body.keep(ahead(from, direction)), direction),
        );
      return;
    }
    const targets = program.rules.layout.points.map((_, from) =>
      directions.map((next) => next[from]).filter((to) => to >= 0),
    );
    // Under a focus few pieces have a move at all, and finding those takes no branch.
    body.forEachBit(this.#focus ? union(directions.map(movers)) : origins, (from) =>
      this.#travel(type, from, { targets: program.setAt(targets, from.ctz()), goesOff: NONE }, open),
    );
  }

  #slides(
    type: number,
    origins: Expression,
    destinations: Expression,
    directions: readonly Direction[],
  ): void {
    const [body, { over, onto, distance, straight, off }] = [this.#body, this.#action];
    const [passable, landable] = [this.#pointsWith(over), this.#pointsWith(onto)];
    if (distance[1] === 1 && !off)
      return this.#steps(type, origins, body.keep(landable.and(destinations)), directions);
    body.forEachBit(origins, (from) => {
      // A ring leads back to the origin, and no further.
      const [through, open] = [passable, landable].map((set) => body.keep(set.without(from)));
      const found = directions.map((direction) => this.#landings(from, direction, through, open, distance));
      if (straight)
        return directions.forEach((direction, i) =>
          this.#travel(type, from, found[i], destinations, direction),
        );
      this.#travel(
        type,
        from,
        {
          targets: union(found.map(({ targets }) => targets)),
          goesOff: union(found.map(({ goesOff }) => goesOff)),
        },
        destinations,
      );
    });
  }

  #hops(type: number, origins: Expression, destinations: Expression, directions: readonly Direction[]): void {
    const [body, { over, onto, runUp, runOn, off }] = [this.#body, this.#action];
    const [hurdles, landable, empty] = [
      this.#pointsWith(over),
      this.#pointsWith(onto),
      this.#pointsWith([EMPTY]),
    ];
    for (const direction of directions) {
      const passed = runOn || off ? hurdles : body.keep(hurdles.and(behind(landable, direction)));
      body.forEachBit(runUp ? origins : origins.and(behind(passed, direction)), (from) => {
        const approach = runUp ? body.keep(from.or(runFrom(body, from, direction, empty))) : from;
        const jumped = body.keep(ahead(approach, direction).and(hurdles).without(from));
        const found = this.#landings(jumped, direction, empty, landable.without(from), [
          1,
          runOn ? Infinity : 1,
        ]);
        this.#travel(type, from, found, destinations, direction, jumped);
      });
    }
  }

  #pushes(
    type: number,
    origins: Expression,
    destinations: Expression,
    directions: readonly Direction[],
  ): void {
    const [
      program,
      body,
      {
        over,
        off,
        distance: [least, most],
      },
    ] = [this.#program, this.#body, this.#action];
    const [pushable, empty] = [this.#pointsWith(over), this.#pointsWith([EMPTY])];
    for (const direction of directions) {
      body.forEachBit(origins.and(behind(destinations, direction)), (from) => {
        const line = runFrom(body, from, direction, body.keep(pushable.without(from)));
        const fallen = body.keep(line.and(off ? brinkOf(direction) : 0));
        const hasRoom = ahead(body.keep(line.or(from)), direction)
          .and(empty)
          .or(fallen)
          .isSet();
        body.if(
          hasRoom.and(
            line
              .popcount()
              .sub(least)
              .le(most - least),
          ),
          () => {
            const { boards, extra } = afterCapture(
              program,
              this.#army,
              this.#lifted(type, from),
              fallen,
              over,
            );
            const pushed = boards.map((board, other) =>
              over.includes(other) ? board.without(line).or(ahead(board.and(line), direction)) : board,
            );
            this.#putDown(
              { boards: pushed, extra },
              type,
              from,
              body.keep(ahead(from, direction)),
              direction,
            );
          },
        );
      });
    }
  }

  #shifts(actors: Content, type: number, directions: readonly Direction[]): void {
    const [program, body, { boards, extra }] = [this.#program, this.#body, this.#state];
    const [origins, destinations] = [this.#origins(actors), this.#destinations(type)];
    for (const direction of directions) {
      const rays = direction.map((_, from) => pointsAhead(direction, from));
      body.forEachBit(
        origins.and(maskOf(rays.flatMap((ray, from) => (ray.length > 0 ? [from] : [])))),
        (from) => {
          const [ray, to] = [rays, rays.map((points) => points.slice(-1))].map((sets) =>
            body.keep(program.setAt(sets, from.ctz())),
          );
          const closed = boards.map((board) =>
            board.without(ray.or(from)).or(behind(board.and(ray), direction)),
          );
          body.if(to.and(destinations), () =>
            this.#putDown({ boards: closed, extra }, type, from, to, direction),
          );
        },
      );
    }
  }

  #drops(type: number): void {
    const [program, body, state, { onto, gravity, placements, fromHand, effects }] = [
      this.#program,
      this.#body,
      this.#state,
      this.#action,
    ];
    let free = program.pointsWith(state, onto).and(this.#destinations(type));
    if (free.constant === 0n) return;
    if (gravity) free = free.without(behind(this.#pointsWith([EMPTY]), gravity));
    const taken = {
      ...state,
      extra: fromHand ? state.extra.sub(1n << BigInt(program.hands[type].at)) : state.extra,
    };
    const cover = (points: Expression, to: Expression): void =>
      this.#arrive({
        state: withPieces(afterCapture(program, this.#army, taken, points, onto), type, points),
        type,
        from: NONE,
        to,
        jumped: NONE,
      });
    body.if(fromHand ? state.extra.and(fieldMask(program.hands[type])) : i32(1), () => {
      const open = body.keep(free.and(effectivePoints(program, body, state, effects) ?? -1));
      if (!placements) return body.forEachBit(open, (to) => cover(to, to));
      for (const family of familiesOf(placements.map((points) => [points])))
        body.forEachBit(fittingAnchors(family, [open]), (anchor) =>
          cover(body.keep(anchor.mul(maskOf(family.roles[0]))), NONE),
        );
    });
  }

  /** The points of a set that are in a mill of it. */
  #inMills(content: Content): Expression {
    const set = this.#pointsWith(content);
    const members = familiesOf(this.#action.mills!.map((mill) => [mill])).map((family) => {
      const anchors = this.#body.keep(fittingAnchors(family, [set]));
      return union(family.roles[0].map((offset) => anchors.shift(offset)));
    });
    return union(members);
  }

  #removals(): void {
    const [body, { actors, mills }, { at }] = [this.#body, this.#action, this.#lead];
    body.if(mills ? this.#inMills(this.#army.own).and(at) : i32(1), () => {
      const all = this.#origins(actors);
      const loose = mills ? body.keep(all.without(this.#inMills(this.#army.enemy))) : all;
      body.forEachBit(loose.pick(loose, all), (from) =>
        this.#arrive({
          state: afterCapture(this.#program, this.#army, this.#state, from, actors),
          type: actors[0],
          from,
          to: at,
          jumped: NONE,
        }),
      );
    });
  }

  #moves(type: number, directions: readonly Direction[]): void {
    const { way, onto, off } = this.#action;
    const destinations = this.#destinations(type);
    if (destinations.constant === 0n && !off) return;
    const origins = this.#origins([type]);
    if (way === 'slide') this.#slides(type, origins, destinations, directions);
    else if (way === 'hop') this.#hops(type, origins, destinations, directions);
    else if (way === 'push') this.#pushes(type, origins, destinations, directions);
    else {
      const open = this.#pointsWith(onto);
      this.#body.forEachBit(origins, (from) =>
        this.#travel(type, from, { targets: open.without(from), goesOff: NONE }, destinations),
      );
    }
  }

  #isAllowed(): Expression {
    const [
      program,
      state,
      { own, enemy },
      {
        when,
        maxPieces,
        plies: [first, last],
      },
    ] = [this.#program, this.#state, this.#army, this.#action];
    let isAllowed = when ? matches(program, this.#body, state, when, own, enemy) : i32(1);
    if (maxPieces !== undefined)
      isAllowed = isAllowed.and(program.pointsWith(state, own).popcount().le(maxPieces));
    if (first > last) return i32(0);
    return last - first < OPENING_PLIES
      ? isAllowed.and(
          fieldOf(state.extra, PLY)
            .sub(first)
            .le(last - first),
        )
      : isAllowed;
  }

  write(): void {
    const { way, actors } = this.#action;
    const directions = this.#lead.direction ? [this.#lead.direction] : this.#action.directions;
    const [first] = this.#army.own;
    const types = actors.filter((type) => type !== EMPTY && this.#program.material.most[type] > 0);
    this.#body.if(this.#isAllowed(), () => {
      if (way === 'remove') return this.#removals();
      if (way !== 'shift')
        return types.forEach((type) => (way === 'drop' ? this.#drops(type) : this.#moves(type, directions)));
      // An empty point is lifted as a piece of the player's first kind.
      for (const type of new Set([...types, ...(actors.includes(EMPTY) ? [first] : [])]))
        this.#shifts(
          actors.filter((actor) => actor === type || (actor === EMPTY && type === first)),
          type,
          directions,
        );
    });
  }
}
