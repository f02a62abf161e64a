import type { JSX } from 'preact';
import { link } from '../../navigation.ts';
import type { ViewProps } from '../view.ts';
import { Match } from './match.tsx';
import { Puzzle } from './puzzle.tsx';

export function PlayView(props: ViewProps): JSX.Element {
  const { puzzle } = link.value;
  return puzzle === undefined ? <Match {...props} /> : <Puzzle key={puzzle} seed={puzzle} {...props} />;
}
