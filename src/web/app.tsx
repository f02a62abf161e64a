import type { JSX } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { messageOf } from '../core/errors.ts';
import { link, linkFault } from './navigation.ts';
import { Anchor } from './parts/anchor.tsx';
import { Masthead } from './parts/masthead.tsx';
import { Notice } from './parts/notice.tsx';
import { Gallery } from './views/gallery.tsx';
import { GamePage } from './views/game-page.tsx';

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
  const { game = link.value.rules === undefined ? undefined : 'my-game', rules } = link.value;
  return game === undefined ? <Gallery /> : <GamePage reference={{ game, rules }} />;
}

export function App(): JSX.Element {
  return (
    <>
      <Masthead />
      <main>
        <Page />
      </main>
    </>
  );
}
