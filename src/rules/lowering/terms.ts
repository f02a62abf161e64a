// The fields of a rules file that stand for points, numbers and conditions, as expressions of the Program.
import type { Player } from '../../core/value.ts';
import { TRUE, difference, intersection, number, pieces, points, union } from '../../program/build.ts';
import { contentOf } from '../../program/content.ts';
import { upTo } from '../../program/geometry.ts';
import {
  EMPTY,
  type Condition,
  type Content,
  type NumberExpression,
  type SetExpression,
} from '../../program/program.ts';
import type { MoveTerms, World } from '../expressions/reader.ts';
import { ExpressionReader } from '../expressions/reader.ts';
import { isContentExpression, varies } from '../language/bounds.ts';
import { itemsAt, type Path } from '../language/fault.ts';
import { regionAt } from '../language/regions.ts';
import type { ExpressionField, RegionField } from '../language/schema.ts';
import type { Points, Scope } from '../ruleset.ts';

/** Reads fields for one player, with what is known of the move in hand. */
export class Terms {
  readonly scope: Scope;
  readonly all: SetExpression;
  readonly #world: World;
  readonly #move: MoveTerms;

  constructor(world: World, side: Player, move: MoveTerms = {}) {
    this.scope = world.scopeOf(side);
    this.all = { form: 'points', points: [...this.scope.inPlay] };
    this.#world = world;
    this.#move = move;
  }

  with(move: MoveTerms): Terms {
    return new Terms(this.#world, this.scope.side, { ...this.#move, ...move });
  }

  #reader(field: ExpressionField, path: Path, isOwn = false): ExpressionReader {
    return new ExpressionReader(
      this.#world,
      { side: this.scope.side, move: this.#move, isOwn },
      String(field),
      path,
    );
  }

  /** Without a field, it always holds. */
  condition(field: ExpressionField | undefined, path: Path): Condition {
    if (typeof field === 'boolean') return number(Number(field));
    return field === undefined ? TRUE : this.#reader(field, path).condition();
  }

  number(field: ExpressionField, path: Path): NumberExpression {
    if (typeof field === 'boolean') return number(Number(field));
    return this.#reader(field, path).number();
  }

  set(field: ExpressionField, path: Path): SetExpression {
    return this.#reader(field, path).set();
  }

  region(field: RegionField, path: Path): SetExpression {
    const { scope } = this;
    if (!varies(scope, field))
      return points(regionAt(scope.board, field, path).filter((point) => scope.inPlay.has(point)));
    if (typeof field === 'string') return this.set(field, path);
    if (Array.isArray(field))
      return union(...itemsAt(field, path).map(([item, at]) => this.region(item, at)));
    const { in: within = 'all', not: without } = field as Extract<RegionField, { not: unknown }>;
    return without === undefined
      ? points(regionAt(scope.board, field, path))
      : difference(this.region(within, [...path, 'in']), this.region(without, [...path, 'not']));
  }

  /** The part of a set that lies in a region, of which the ruleset has this bound. */
  within(set: SetExpression, bound: Points, field: RegionField | undefined, path: Path): SetExpression {
    if (field !== undefined && varies(this.scope, field)) return intersection(set, this.region(field, path));
    return bound.size === this.scope.inPlay.size ? set : intersection(set, points(bound));
  }

  /** The points that hold what a field names, of which the ruleset has this bound. */
  holding(
    bound: Content,
    field: string | readonly string[] | undefined,
    path: Path,
    isOwn = false,
  ): SetExpression {
    if (!isContentExpression(this.scope, field)) return pieces(bound);
    const set = union(...itemsAt(field, path).map(([text, at]) => this.#reader(text, at, isOwn).set()));
    return this.contentOf(set).every((type) => bound.includes(type)) ? set : intersection(set, pieces(bound));
  }

  /** All that can stand on top of the points of a set. */
  contentOf(set: SetExpression): Content {
    return contentOf(set, [EMPTY, ...upTo(this.scope.types.length)]);
  }

  /** As `contentOf`, without `EMPTY`. */
  typesOn(set: SetExpression): Content {
    return this.contentOf(set).filter((type) => type !== EMPTY);
  }
}
