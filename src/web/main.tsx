import { computed } from '@preact/signals';
import { render, type JSX } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { messageOf } from '../core/errors.ts';
import { themeCss } from '../pictures/colours.ts';
import { OWN_NAME } from './link.ts';
import { tryAgainIfFailed } from './loading.ts';
import { followAddress, link, linkFault } from './navigation.ts';
import { Anchor } from './parts/controls.tsx';
import { Masthead } from './parts/masthead.tsx';
import { Notice } from './parts/notice.tsx';
import { onDemand } from './parts/on-demand.tsx';
import { GamePage } from './views/game-page.tsx';
import { solver } from './workers.ts';

const Gallery = onDemand(async () => (await import('./views/gallery/gallery.tsx')).Gallery);

function Page(): JSX.Element {
  const [error] = useErrorBoundary();
  if (error) {
    return (
      <Notice title="Something went wrong" message={messageOf(error)}>
        <button onClick={() => location.reload()}>Reload the page</button>
      </Notice>
    );
  }
  if (linkFault.value) {
    return (
      <Notice title="This link is broken" message={linkFault.value}>
        <Anchor class="button" to={{}}>
          See all games
        </Anchor>
      </Notice>
    );
  }
  const { game = link.value.rules === undefined ? undefined : OWN_NAME, rules } = link.value;
  return game === undefined ? <Gallery /> : <GamePage reference={{ game, rules }} />;
}

function App(): JSX.Element {
  return (
    <>
      <Masthead />
      <main>
        <Page />
      </main>
    </>
  );
}

/** What the solver's work is for. Moves leave it alone, so that one can play on while a game is solved. */
const subject = computed(() => {
  const { game, rules, position, view, study, record, number, puzzle, seed } = link.value;
  const isOnBoard = view === undefined || view === 'board' || view === 'play';
  return JSON.stringify([game, rules, position, puzzle, isOnBoard || [view, study, record, number, seed]]);
});

followAddress();
subject.subscribe(() => solver.changeSubject());
computed(() => `${link.value.game} ${link.value.view}`).subscribe(tryAgainIfFailed);
// A browser would leave the page to show a file that is dropped where no view takes it.
for (const type of ['dragover', 'drop'] as const)
  addEventListener(type, (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
document.head.append(Object.assign(document.createElement('style'), { textContent: themeCss() }));
document.getElementById('waiting')!.remove();
render(<App />, document.body.appendChild(document.createElement('div')));
