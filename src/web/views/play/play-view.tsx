import type { JSX } from 'preact';
import type { ViewProps } from '../../board/stage.tsx';
import { amend, freshSeed, link } from '../../navigation.ts';
import { Segments } from '../../parts/controls.tsx';
import { Match } from './match.tsx';
import { Puzzle } from './puzzle.tsx';

function begin(mode: 'game' | 'puzzle'): void {
  amend({ position: undefined, moves: undefined, puzzle: mode === 'puzzle' ? freshSeed() : undefined });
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
