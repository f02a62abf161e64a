import { describeGroup, imagesUnder } from '../studies/stable-sets/coverage.ts';
import type { StableRule } from '../studies/stable-sets/rule.ts';
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { titleWithSettings } from '../core/options.ts';
import { counted, formatCount } from '../text/words.ts';
import { positionPicture } from './board.ts';
import { paint } from './colours.ts';
import { sheetPicture } from './sheet.ts';
import { element, placed, tooltip, type Picture } from './svg.ts';

const MAX_SHAPES_ON_SHEET = 5000;

const PADDING = 12;

export interface CardStyle {
  readonly shaded: boolean;
  /** Has a frame that stands out. */
  readonly marked?: boolean;
}

/** A position on a card that is shaded or not. */
export function shapeCard<P>(game: Game<P>, shape: P, { shaded, marked }: CardStyle): Picture {
  const board = positionPicture(game, shape, { coordinates: false });
  const padding = game.diagram ? Math.max(PADDING, board.width / 10) : 4;
  const [width, height] = [board.width + 2 * padding, board.height + 2 * padding];
  const colours = paint(
    shaded ? 'shade' : 'paper',
    marked ? 'loss' : 'rule',
    (marked ? 0.035 : 0.012) * Math.max(width, 100),
  );
  const card = element('rect', { width, height, rx: padding, ...colours });
  const body = element(
    'g',
    {},
    tooltip(game.notation.format(shape)),
    card,
    placed(board, { x: padding, y: padding }),
  );
  return { width, height, body };
}

/** Every shape of a rule, the shaded ones first. */
export function stableRulePicture<P>(rule: StableRule<P>): Picture {
  const { game, shaded, unshaded, colourBlind } = rule;
  const shapes = [...shaded, ...unshaded];
  if (shapes.length > MAX_SHAPES_ON_SHEET) {
    const limit = `a sheet holds ${formatCount(MAX_SHAPES_ON_SHEET)}`;
    throw new InputError('too-large', `the rule has ${counted(shapes.length, 'shape')}, and ${limit}.`);
  }
  const starts = new Set(imagesUnder(game, rule)(game.start).map((image) => game.key(image)));
  const panels = shapes.map((shape, number) => {
    const side = colourBlind ? undefined : game.turn?.(shape);
    const label = starts.has(game.key(shape)) ? `${number + 1} (opening)` : String(number + 1);
    const caption = side === undefined ? [label] : [label, `${game.players[side]} to move`];
    return { picture: shapeCard(game, shape, { shaded: number < shaded.length }), caption };
  });
  const view =
    colourBlind && game.turn
      ? ` ${game.players[0]} is to move in each, so you hand one over as ${game.players[1]}.`
      : '';
  return sheetPicture(panels, {
    title: `${titleWithSettings(game.title, game.options)}: always move to a shaded shape`,
    subtitle: `${formatCount(shaded.length)} of ${counted(shapes.length, 'shape')}, under ${describeGroup(rule)}.${view}`,
    columns: Math.min(20, Math.max(8, Math.round(Math.sqrt(shapes.length)))),
    panelWidth: game.diagram && 104,
  });
}
