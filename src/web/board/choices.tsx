// The steps of a turn that are no point of the board, such as the turning of a block, as buttons.
import type { JSX } from 'preact';
import type { Layout } from '../../core/diagram.ts';
import { paint } from '../../pictures/colours.ts';
import { arrowhead, box, element, type Picture } from '../../pictures/svg.ts';
import { Drawing } from '../parts/figure.tsx';
import type { Description } from '../worker/catalogue.ts';
import type { LegalMove } from '../worker/situation.ts';
import { Badge } from './move-list.tsx';
import { PieceIcon } from './pieces.tsx';
import type { CandidateWay, Choice, TapTarget } from './taps.ts';

const ICON = 44;

/** The board in small, with the block that turns and an arrow round the way that it does. */
function turningPicture({ points }: Layout, { block = [], quarters }: Choice, flipped?: boolean): Picture {
  const extent = 1 + Math.max(...points.flatMap(({ x, y }) => [x, y]));
  const [unit, middle] = [ICON / extent, ICON / 2];
  const cells = points.map(({ x, y }, point) => {
    const [across, down] = [x, y].map((part) => unit * (flipped ? extent - part - 0.5 : part + 0.5));
    return box({ x: across, y: down }, unit, unit, paint(block.includes(point) ? 'orange' : 'cell'));
  });
  const arrow =
    element('path', {
      d: quarters === 2 ? 'M-10 0A10 10 0 0 1 10 0' : 'M0 10A10 10 0 1 1 10 0',
      ...paint(undefined, 'black', 3),
    }) + arrowhead({ x: 10, y: -2 }, { x: 10, y: 9 }, 10, 'black');
  const transform = `translate(${middle} ${middle}) scale(${quarters === 3 ? -1 : 1} 1)`;
  return { width: ICON, height: ICON, body: cells.join('') + element('g', { transform }, arrow) };
}

interface ChoicesProps {
  readonly description: Description;
  /** Best first. */
  readonly candidates: readonly CandidateWay<LegalMove>[];
  readonly showsValues: boolean;
  readonly flipped?: boolean;
  readonly onTap: (target: TapTarget) => void;
}

/** They are in the order of their names, which gives no value away. */
export function Choices({
  description: { board, players },
  candidates,
  showsValues,
  flipped,
  onTap,
}: ChoicesProps): JSX.Element {
  const best = new Map(
    candidates
      .toReversed()
      .flatMap(({ move, ahead: [step] }) =>
        step?.choice ? [[step.targets[0], { move, choice: step.choice }]] : [],
      ),
  );
  const choices = [...best].sort(([, a], [, b]) =>
    a.choice.words.localeCompare(b.choice.words, 'en', { numeric: true }),
  );
  return (
    <>
      {choices.map(([target, { move, choice }]) => (
        <button key={target} aria-label={choice.words} title={choice.words} onClick={() => onTap(target)}>
          {choice.piece ? (
            <PieceIcon piece={choice.piece} players={players} />
          ) : choice.block ? (
            <Drawing picture={turningPicture(board!.layout, choice, flipped)} />
          ) : (
            choice.words
          )}
          {showsValues && move.value && <Badge value={move.value} />}
        </button>
      ))}
    </>
  );
}
