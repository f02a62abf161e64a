import { computed } from '@preact/signals';
import { render } from 'preact';
import { themeCss } from '../pictures/colours.ts';
import { App } from './app.tsx';
import { followAddress, link } from './navigation.ts';
import { solver } from './workers.ts';

/** What the solver's work is for. Moves leave it alone, so that one can play on while a game is solved. */
const subject = computed(() => {
  const { game, rules, position, view, study, record, number, puzzle, seed } = link.value;
  const isOnBoard = view === undefined || view === 'board' || view === 'play';
  return JSON.stringify([game, rules, position, puzzle, isOnBoard || [view, study, record, number, seed]]);
});

followAddress();
subject.subscribe(() => solver.changeSubject());
document.head.append(Object.assign(document.createElement('style'), { textContent: themeCss() }));
document.getElementById('waiting')!.remove();
render(<App />, document.body.appendChild(document.createElement('div')));
