// How a game's board and pieces are drawn: as the key `look` says, or else as its rules suggest. It has no bearing on play.
import { FIGURES, type Layout, type PieceLook, type PieceShape } from '../../core/diagram.ts';
import { findSpelling } from '../../text/spelling.ts';
import { allActions, type PieceType, type Ruleset } from '../ruleset.ts';
import { RulesFault } from './fault.ts';
import { typeAt } from './kinds.ts';

const TRAIT_KINDS = 16;

/** The figures of kinds that are known by other names. */
const FIGURE_NAMES: Readonly<Record<string, PieceShape>> = {
  general: 'king',
  chariot: 'rook',
  horse: 'knight',
  soldier: 'pawn',
  ferz: 'advisor',
};

function figureOf({ kind }: PieceType): PieceShape | undefined {
  return findSpelling(kind, FIGURES) ?? FIGURE_NAMES[findSpelling(kind, Object.keys(FIGURE_NAMES)) ?? ''];
}

function suggestedShape(rules: Ruleset, type: number): PieceShape | undefined {
  const { types, kinds, file, players, layout } = rules;
  const piece = types[type];
  const actions = allActions(rules);
  const drops = actions.filter(({ way, actors }) => way === 'drop' && actors.includes(type));
  const isDomino = ({ placements }: (typeof drops)[number]): boolean =>
    placements?.every(
      ([first, ...rest]) => rest.length === 1 && [1, layout.grid?.width].includes(Math.abs(rest[0] - first)),
    ) ?? false;
  if (kinds.find(({ name }) => name === piece.kind)!.field.symbol !== undefined) return undefined;
  if (piece.owner === undefined) {
    if (drops.length > 0 && drops.every(isDomino) && layout.style === 'cells' && layout.grid) return 'domino';
    return actions.some(({ shoots, lands }) => shoots && lands === type) ? 'arrow' : undefined;
  }
  const own = types.filter(({ owner }) => owner === piece.owner);
  if (own.length === 1) return /^x,o$|^o,x$/i.test(players.join()) ? 'sign' : undefined;
  if (file.captured === 'hand' && layout.grid) return 'tile';
  if (own.some(({ royal }) => royal) && own.some(figureOf)) return figureOf(piece) ?? 'figure';
  if (own.length === 2 && own.filter(({ promotion }) => promotion).length === 1)
    return piece.promotion ? 'disc' : 'crowned';
  return undefined;
}

function givenShape({ file, types }: Ruleset, type: number): PieceShape | undefined {
  const { pieces } = file.look ?? {};
  if (typeof pieces !== 'object') return pieces;
  const side = types[type].owner ?? 0;
  return Object.entries(pieces).findLast(
    ([kind]) => typeAt({ types, side }, kind, ['look', 'pieces', kind], true) === type,
  )?.[1];
}

/** The steps and slides of a type, as directions on the board. */
function reachOf({ armies, types, layout: { points } }: Ruleset, type: number): PieceLook['reach'] {
  const moves = armies[types[type].owner ?? 0].actions.filter(
    ({ way, actors }) => way === 'slide' && actors.includes(type),
  );
  return moves.flatMap(({ directions, distance }) =>
    directions.flatMap((next) => {
      const from = next.findIndex((to) => to >= 0);
      if (from < 0) return [];
      return [
        {
          x: points[next[from]].x - points[from].x,
          y: points[next[from]].y - points[from].y,
          slides: distance[1] > 1,
        },
      ];
    }),
  );
}

function lookOf(rules: Ruleset, type: number, ground: Layout['ground']): PieceLook | undefined {
  const { types, armies } = rules;
  const { owner } = types[type];
  const isOnCrossings = ground === 'crossings' || ground === 'river';
  const shape =
    givenShape(rules, type) ??
    suggestedShape(rules, type) ??
    (isOnCrossings && types.length === 2 ? 'stone' : undefined);
  const alike = types.flatMap((other, index) => (other.owner === owner ? [index] : []));
  if (shape === 'nested') return { shape, rank: (alike.indexOf(type) + 1) / alike.length };
  if (shape === 'traits' && alike.length > TRAIT_KINDS)
    throw new RulesFault(['look', 'pieces'], `four traits tell only ${TRAIT_KINDS} kinds apart.`);
  if (shape === 'traits') return { shape, rank: alike.indexOf(type) };
  if (shape !== 'tile') return shape && { shape, ...(isOnCrossings && { onDisc: true }) };
  const [x, y] = armies[owner ?? 0].scope.board.view?.forward ?? [0, -1];
  const isPromoted = types.some(({ promotion }) => promotion?.to.includes(type));
  return { shape, forward: { x, y }, reach: reachOf(rules, type), isPromoted };
}

function groundOf(rules: Ruleset): Layout['ground'] | 'chequered' {
  const { file, layout, types } = rules;
  const actions = allActions(rules);
  if (file.look?.board && !layout.grid)
    throw new RulesFault(['look', 'board'], 'only a rectangle of cells has such a look.');
  if (file.look?.board) return file.look.board === 'plain' ? undefined : file.look.board;
  if (file.piles !== undefined && layout.grid && !layout.unused) return 'pits';
  if (layout.style !== 'cells' || !layout.grid || layout.unused) return undefined;
  if (actions.length > 0 && actions.every(({ gravity }) => gravity)) return 'rack';
  if (layout.blocks && actions.some(({ field }) => field.rotate === 'blocks')) return 'plates';
  return types.some(({ royal }) => royal) && file.captured !== 'hand' ? 'chequered' : undefined;
}

/** The two sides that each player must join, where the players have different ones. */
function sidesOf({ armies, impartial }: Ruleset): Layout['sides'] {
  const both = armies.map(({ goals }) =>
    goals.flatMap((goal) =>
      goal?.kind === 'connect' && goal.result === 'win' && goal.regions.length === 2 ? [goal.regions] : [],
    ),
  );
  if (impartial || JSON.stringify(both[0]) === JSON.stringify(both[1])) return undefined;
  return ([0, 1] as const).flatMap((owner) => both[owner].map(([from, to]) => ({ owner, from, to })));
}

export function withLooks(rules: Ruleset): Ruleset {
  const [given, sides] = [groundOf(rules), sidesOf(rules)];
  const ground = given === 'chequered' ? undefined : given;
  const layout: Layout = {
    ...rules.names.layout,
    ...(given === 'chequered' && { style: 'chequered' }),
    ...(ground && { ground }),
    ...(sides && { sides }),
    ...(ground === 'pits' && rules.layout.grid!.height === 2 && rules.score && { hasStores: true }),
  };
  const types = rules.types.map((type, index) => {
    const look = lookOf(rules, index, ground);
    return look ? { ...type, look } : type;
  });
  return { ...rules, types, names: { ...rules.names, layout } };
}
