import type { JSX } from 'preact';
import { go, link } from '../../navigation.ts';
import { Segments } from '../../parts/controls.tsx';
import { freshSeed } from '../../seed.ts';

export function goToPlay(mode: 'game' | 'puzzle'): void {
  const { game, rules } = link.value;
  go({ game, rules, view: 'play', puzzle: mode === 'puzzle' ? freshSeed() : undefined });
}

export function Modes(): JSX.Element {
  const current = link.value.puzzle === undefined ? 'game' : 'puzzle';
  return (
    <Segments<'game' | 'puzzle'>
      label="Mode"
      choices={[
        ['game', 'Game'],
        ['puzzle', 'Puzzles'],
      ]}
      isChosen={(mode) => mode === current}
      onChoose={(mode) => mode !== current && goToPlay(mode)}
    />
  );
}
