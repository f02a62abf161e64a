// What one action can do to a board, worked out point by point. The compiled code is tested against this.
import { countOn, hasNeighbour, matches, type PieceBoard } from './conditions.ts';
import {
  EMPTY,
  OFF,
  type Action,
  type Army,
  type BareRuleset,
  type Direction,
  type Effect,
} from './ruleset.ts';

/** An action as it was carried out. */
export interface Deed {
  readonly action: Action;
  /** The type that acted, was dropped or was removed. */
  readonly type: number;
  readonly from?: number;
  /** Absent for a removal, and `OFF` for a piece that left the board. */
  readonly to?: number;
  /** Every point that a dropped shape covers. */
  readonly covered?: readonly number[];
  readonly direction?: Direction;
  readonly promotedTo?: number;
  readonly captures: boolean;
  readonly board: PieceBoard;
}

/** A board that is being changed. */
class DeedDraft {
  readonly cells: number[];
  hands: readonly number[];
  captures = false;
  readonly #army: Army;

  constructor({ cells, hands }: PieceBoard, army: Army) {
    this.cells = cells.slice();
    this.hands = hands;
    this.#army = army;
  }

  changeHand(type: number, by: number): void {
    this.hands = this.hands.with(type, this.hands[type] + by);
  }

  capture(point: number): void {
    if (this.cells[point] === EMPTY) return;
    const spoil = this.#army.spoils[this.cells[point]];
    if (spoil !== undefined) this.changeHand(spoil, 1);
    this.cells[point] = EMPTY;
    this.captures = true;
  }
}

/** The points ahead of one, nearest first, and whether the board's side comes after them. */
function rayOf(next: Direction, from: number): { points: number[]; leadsOff: boolean } {
  const points: number[] = [];
  let point = next[from];
  for (; point >= 0 && point !== from; point = next[point]) points.push(point);
  return { points, leadsOff: point === OFF };
}

/** Where a piece may land after crossing `passable` points, with `OFF` for beyond the side. */
function landings(
  { cells }: PieceBoard,
  action: Action,
  ray: ReturnType<typeof rayOf>,
  passable: readonly number[],
  [least, most]: Action['distance'],
): number[] {
  const found: number[] = [];
  for (const [i, point] of [...ray.points, ...(ray.leadsOff && action.off ? [OFF] : [])]
    .slice(0, most)
    .entries()) {
    if (i + 1 >= least && (point === OFF || action.onto.includes(cells[point]))) found.push(point);
    if (!passable.includes(cells[point])) break;
  }
  return action.farthest ? found.slice(-1) : found;
}

function targetsOf({ cells }: PieceBoard, effect: Effect, at: number, jumped: number | undefined): number[] {
  const { target, directions, victims, closers, length } = effect;
  const isVictim = (point: number): boolean => point >= 0 && victims.includes(cells[point]);
  if (target === 'jumped') return [jumped!].filter(isVictim);
  if (target === 'adjacent') return directions.map((next) => next[at]).filter(isVictim);
  return directions.flatMap((next) => {
    const { points } = rayOf(next, at);
    const run = points.findIndex((point) => !isVictim(point));
    return run >= length[0] && run <= length[1] && closers.includes(cells[points[run]])
      ? points.slice(0, run)
      : [];
  });
}

/** Lists the deeds of one action on one board. */
class Performer {
  readonly deeds: Deed[] = [];
  readonly #rules: BareRuleset;
  readonly #army: Army;
  readonly #action: Action;
  readonly #board: PieceBoard;

  constructor(rules: BareRuleset, army: Army, action: Action, board: PieceBoard) {
    this.#rules = rules;
    this.#army = army;
    this.#action = action;
    this.#board = board;
  }

  #mayLandOn(point: number): boolean {
    const { to, nextTo, awayFrom, neighbours } = this.#action;
    return (
      to.has(point) &&
      (!nextTo || hasNeighbour(this.#board, point, neighbours, nextTo)) &&
      (!awayFrom || !hasNeighbour(this.#board, point, neighbours, awayFrom))
    );
  }

  /** False if the action needed an effect and had none. */
  #applyEffects(draft: DeedDraft, at: number, jumped?: number): boolean {
    const { effects } = this.#action;
    let isJustified = !effects.some(({ required }) => required);
    for (const effect of effects) {
      if (at === OFF && effect.target !== 'jumped') continue;
      const targets = new Set(targetsOf(draft, effect, at, jumped));
      isJustified ||= effect.required && targets.size > 0;
      for (const point of targets) {
        if (effect.does === 'capture') draft.capture(point);
        else draft.cells[point] = this.#rules.types[draft.cells[point]].counterpart;
      }
    }
    return isJustified;
  }

  #add(draft: DeedDraft, deed: Omit<Deed, 'action' | 'board' | 'captures'>, cells = draft.cells): void {
    this.deeds.push({
      ...deed,
      action: this.#action,
      captures: draft.captures,
      board: { cells, hands: draft.hands },
    });
  }

  /** Puts the piece down on a board from which it has been lifted. */
  #land(
    draft: DeedDraft,
    type: number,
    from: number,
    to: number,
    direction?: Direction,
    jumped?: number,
  ): void {
    const { lands, shoots } = this.#action;
    const landed = lands ?? type;
    if (to !== OFF) {
      draft.capture(to);
      draft.cells[to] = landed;
    }
    if (!this.#applyEffects(draft, to, jumped)) return;
    const deed = { type, from, to, direction };
    const { promotion } = this.#rules.types[landed];
    const promotes = !shoots && promotion?.on.has(to);
    if (!promotes || promotion!.optional) this.#add(draft, deed);
    if (promotes)
      for (const promotedTo of promotion!.to)
        this.#add(draft, { ...deed, promotedTo }, draft.cells.with(to, promotedTo));
  }

  #lift(from: number): DeedDraft {
    const draft = new DeedDraft(this.#board, this.#army);
    const { leaves = EMPTY } = this.#action;
    if (leaves !== 'itself') draft.cells[from] = leaves;
    return draft;
  }

  #travel(from: number, targets: readonly number[], direction?: Direction, jumped?: number): void {
    for (const to of targets)
      if (to === OFF || this.#mayLandOn(to))
        this.#land(this.#lift(from), this.#board.cells[from], from, to, direction, jumped);
  }

  #hop(from: number, direction: Direction): void {
    const [{ cells }, { runUp, runOn, over }] = [this.#board, this.#action];
    const { points, leadsOff } = rayOf(direction, from);
    const hurdle = runUp ? points.findIndex((point) => cells[point] !== EMPTY) : 0;
    if (!over.includes(cells[points[hurdle]])) return;
    const beyond = { points: points.slice(hurdle + 1), leadsOff };
    const targets = landings(this.#board, this.#action, beyond, [EMPTY], [1, runOn ? Infinity : 1]);
    this.#travel(from, targets, direction, points[hurdle]);
  }

  #push(from: number, direction: Direction): void {
    const [{ cells }, { over, distance, off }] = [this.#board, this.#action];
    const { points, leadsOff } = rayOf(direction, from);
    const gap = points.findIndex((point) => cells[point] === EMPTY);
    const line = points.slice(0, gap < 0 ? undefined : gap);
    if (line.length < distance[0] || line.length > distance[1] || (gap < 0 && !(off && leadsOff))) return;
    if (!line.every((point) => over.includes(cells[point])) || !this.#mayLandOn(points[0])) return;
    const draft = this.#lift(from);
    if (gap < 0) draft.capture(line.pop()!);
    for (const point of line) draft.cells[direction[point]] = cells[point];
    draft.cells[points[0]] = EMPTY;
    this.#land(draft, cells[from], from, points[0], direction);
  }

  #shift(from: number, direction: Direction): void {
    const { cells } = this.#board;
    const { points } = rayOf(direction, from);
    if (points.length === 0 || !this.#mayLandOn(points.at(-1)!)) return;
    const draft = new DeedDraft(this.#board, this.#army);
    [from, ...points].forEach(
      (point, i) => (draft.cells[point] = i < points.length ? cells[points[i]] : EMPTY),
    );
    this.#land(
      draft,
      cells[from] === EMPTY ? this.#army.own[0] : cells[from],
      from,
      points.at(-1)!,
      direction,
    );
  }

  move(from: number, directions: readonly Direction[]): void {
    const [board, action] = [this.#board, this.#action];
    if (action.way === 'fly')
      return this.#travel(
        from,
        [...action.to].filter((to) => to !== from && action.onto.includes(board.cells[to])),
      );
    for (const direction of directions) {
      if (action.way === 'hop') this.#hop(from, direction);
      else if (action.way === 'push') this.#push(from, direction);
      else if (action.way === 'shift') this.#shift(from, direction);
      else
        this.#travel(
          from,
          landings(board, action, rayOf(direction, from), action.over, action.distance),
          direction,
        );
    }
  }

  drop(type: number): void {
    const [{ cells, hands }, { fromHand, placements, gravity, onto, to }] = [this.#board, this.#action];
    if (fromHand && hands[type] === 0) return;
    const isFree = (point: number): boolean =>
      onto.includes(cells[point]) &&
      this.#mayLandOn(point) &&
      (!gravity || gravity[point] < 0 || cells[gravity[point]] !== EMPTY);
    for (const covered of placements ?? [...to].map((point) => [point])) {
      if (!covered.every(isFree)) continue;
      const draft = new DeedDraft(this.#board, this.#army);
      if (fromHand) draft.changeHand(type, -1);
      for (const point of covered) {
        draft.capture(point);
        draft.cells[point] = type;
      }
      if (this.#applyEffects(draft, covered[0]))
        this.#add(draft, { type, to: covered[0], covered: placements && covered });
    }
  }

  remove(points: readonly number[], at: number | undefined): void {
    const [{ cells }, { mills }, { own, enemy }] = [this.#board, this.#action, this.#army];
    const isInMill = (point: number, types: readonly number[]): boolean =>
      mills!.some((mill) => mill.includes(point) && mill.every((other) => types.includes(cells[other])));
    if (mills && (at === undefined || !isInMill(at, own))) return;
    const loose = points.filter((point) => !mills || !isInMill(point, enemy));
    for (const from of loose.length > 0 ? loose : points) {
      const draft = new DeedDraft(this.#board, this.#army);
      draft.capture(from);
      this.#add(draft, { type: cells[from], from });
    }
  }
}

/** How an action follows on from an earlier one of the turn. */
export interface Lead {
  /** Where the piece that has just acted stands. */
  readonly at?: number;
  /** Only that piece may act. */
  readonly repeats?: boolean;
  readonly direction?: Direction;
}

export function deedsOf(
  rules: BareRuleset,
  army: Army,
  action: Action,
  board: PieceBoard,
  lead: Lead,
): Deed[] {
  const { way, actors, when, maxPieces, touching, neighbours } = action;
  if (when && !matches(board, when, army.own, army.enemy)) return [];
  if (maxPieces !== undefined && countOn(board, army.own) > maxPieces) return [];
  const performer = new Performer(rules, army, action, board);
  if (way === 'drop') {
    for (const type of actors) performer.drop(type);
    return performer.deeds;
  }
  const origins = [...action.from].filter(
    (point) =>
      actors.includes(board.cells[point]) &&
      (point === lead.at || !(action.samePiece || lead.repeats)) &&
      (!touching || hasNeighbour(board, point, neighbours, touching)),
  );
  if (way === 'remove') performer.remove(origins, lead.at);
  else
    for (const from of origins) performer.move(from, lead.direction ? [lead.direction] : action.directions);
  return performer.deeds;
}
