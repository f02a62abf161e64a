import type { Probe } from '../analysis/probe.ts';
import { describeValue, type Game } from '../core/game.ts';
import { titleWithSettings } from '../core/options.ts';
import { DRAW, makeValue } from '../core/value.ts';
import { movesByNumber, positionPicture } from './board.ts';
import { badge, type DrawnMove } from './moves.ts';
import { titled } from './sheet.ts';
import { placed, text, textWidth, type Picture } from './svg.ts';

const ROW = 22;
const MAX_LISTED = 72;
const LIST_WIDTH = 480;

const LEGEND = [
  { value: makeValue('win', 0), label: '+n', meaning: 'wins' },
  { value: DRAW, label: '=', meaning: 'draws' },
  { value: makeValue('loss', 0), label: '−n', meaning: 'loses' },
];

function legendPicture(hasScore: boolean): Picture {
  let [body, x] = ['', 0];
  for (const { value, label, meaning: verb } of LEGEND) {
    const meaning = value === DRAW ? verb : `${verb} ${hasScore ? 'by n points' : 'in n plies'}`;
    body +=
      badge({ x: x + 12, y: 12 }, value, 16, label) +
      text({ x: x + 28, y: 12 }, meaning, { size: 11, anchor: 'start' });
    x += 36 + textWidth(meaning, 11);
  }
  return { width: x, height: ROW, body };
}

function listPicture<P>(moves: Probe<P>['moves']): Picture {
  const shown = moves.slice(0, MAX_LISTED);
  const names = [
    ...shown.map(({ move }) => move),
    ...(moves.length > shown.length ? [`and ${moves.length - shown.length} more`] : []),
  ];
  const width = 50 + Math.max(0, ...names.map((name) => textWidth(name)));
  const columns = Math.max(1, Math.min(names.length, Math.floor(LIST_WIDTH / width)));
  const rows = Math.ceil(names.length / columns);
  const entries = names.map((name, i) => {
    const [x, y] = [width * Math.floor(i / rows), ((i % rows) + 0.5) * ROW];
    return (
      (shown[i] ? badge({ x: x + 18, y }, shown[i], 16) : '') +
      text({ x: x + 38, y }, name, { anchor: 'start' })
    );
  });
  return { width: width * columns, height: ROW * rows, body: entries.join('') };
}

function stacked(pictures: readonly Picture[]): Picture {
  let [body, y] = ['', 0];
  for (const picture of pictures) [body, y] = [body + placed(picture, { x: 0, y }), y + picture.height + 4];
  return { width: Math.max(...pictures.map(({ width }) => width)), height: y - 4, body };
}

/** A position with its moves coloured by value. Moves that a board cannot show are listed under it. */
export function probePicture<P>(game: Game<P>, position: P, probed: Probe<P>): Picture {
  const side = game.turn?.(position);
  const drawn = probed.moves.map((move): DrawnMove => ({
    ...game.diagram?.gesture(position, move.position),
    value: move,
    note: `${move.move}: ${describeValue(game, move, side)}`,
  }));
  const seen = new Set<string>();
  const hidden = probed.moves.filter((_, i) => {
    const key = `${drawn[i].from} ${drawn[i].to}`;
    const isHidden = drawn[i].to === undefined || seen.has(key);
    seen.add(key);
    return isHidden;
  });
  // Where most moves cannot be told apart on the board, the few that can would mislead.
  const isListed = 2 * hidden.length > drawn.length;
  const board = positionPicture(game, position, {
    moves: isListed ? [] : drawn,
    numbered: movesByNumber(game),
  });
  const isOver = probed.moves.length === 0;
  const turn = isOver || side === undefined ? '' : `${game.players[side]} to move. `;
  return titled(
    stacked(
      isOver
        ? [board]
        : [board, listPicture(isListed ? probed.moves : hidden), legendPicture(game.score !== undefined)],
    ),
    {
      title: `${turn}${describeValue(game, probed, side)}`,
      subtitle: [titleWithSettings(game.title, game.options), game.diagram?.caption?.(position)]
        .filter(Boolean)
        .join('. '),
    },
  );
}
