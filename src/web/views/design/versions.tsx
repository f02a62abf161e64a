import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { amend } from '../../navigation.ts';
import type { KeptGame } from '../../own/format.ts';
import { revert } from '../../own/kept-games.ts';
import { When } from '../../own/labels.tsx';
import { IconButton } from '../../parts/controls.tsx';

/** A dialog with the earlier versions of a game, in which the lines that it no longer has stand out. */
export function Versions({ own, onClose }: { own: KeptGame; onClose: () => void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [versions] = useState(own.history.filter(({ rules }) => rules !== own.rules));
  const [chosen, setChosen] = useState(versions.at(0));
  useLayoutEffect(() => dialog.current!.showModal(), []);
  const close = (): void => dialog.current!.close();
  const present = new Set(own.rules.split('\n'));

  function restore(): void {
    revert(own, chosen!);
    amend({ game: chosen!.game }, 'replace');
    close();
  }

  return (
    <dialog ref={dialog} class="versions" aria-label="Earlier versions" onClose={onClose}>
      <div class="column">
        <header class="row">
          <h2>Earlier versions</h2>
          <span class="spacer" />
          <IconButton icon="close" label="Close" onClick={close} />
        </header>
        <div class="row times" role="group" aria-label="Version">
          {versions.map((version) => (
            <button aria-pressed={version === chosen} onClick={() => setChosen(version)}>
              <When time={version.changed} />
            </button>
          ))}
        </div>
        <pre tabIndex={0}>
          {chosen?.rules
            .split(/^/m)
            .map((line) => (present.has(line.replace(/\n$/, '')) ? line : <mark>{line}</mark>))}
        </pre>
        <div class="row">
          <button class="primary" disabled={!chosen} onClick={restore}>
            Restore this version
          </button>
          <span class="muted small">The present rules stay in this list.</span>
        </div>
      </div>
    </dialog>
  );
}
