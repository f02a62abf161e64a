import type { JSX } from 'preact';
import type { ViewProps } from '../../board/stage.tsx';
import { amend, freshSeed, go, link } from '../../navigation.ts';
import { Segments } from '../../parts/controls.tsx';
import { linkTo } from '../../place.ts';
import { Match } from './match.tsx';
import { Puzzle } from './puzzle.tsx';

/** A game that was under way waits in the link. Without one, play goes on from the puzzle. */
function begin(mode: 'game' | 'puzzle'): void {
  const isUnderWay = link.value.position !== undefined || link.value.moves !== undefined;
  if (mode === 'puzzle') amend({ puzzle: freshSeed() });
  else if (isUnderWay) amend({ puzzle: undefined });
  else go({ ...linkTo('board'), view: 'play', hints: link.value.hints });
}

export function PlayView(props: ViewProps): JSX.Element {
  const { puzzle } = link.value;
  const current = puzzle === undefined ? 'game' : 'puzzle';
  const modes = (
    <Segments<'game' | 'puzzle'>
      label="Mode"
      choices={[
        ['game', 'Game'],
        ['puzzle', 'Puzzles'],
      ]}
      isChosen={(mode) => mode === current}
      onChoose={(mode) => mode !== current && begin(mode)}
    />
  );
  return puzzle === undefined ? (
    <Match {...props} modes={modes} />
  ) : (
    <Puzzle key={puzzle} {...props} seed={puzzle} modes={modes} onNext={() => begin('puzzle')} />
  );
}
