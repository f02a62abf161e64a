import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { variantName } from '../../core/definition.ts';
import type { View } from '../link.ts';
import { go } from '../navigation.ts';
import { useAnswer } from '../use-answer.ts';
import type { Reference } from '../worker/context.ts';
import { reader } from '../workers.ts';
import { Drawing } from './figure.tsx';
import { IconButton } from './icon.tsx';
import { sentence } from './notice.tsx';
import { Options } from './options.tsx';

interface Props {
  readonly reference: Reference;
  /** The buttons, each of which opens a view of the chosen variant. */
  readonly actions: readonly (readonly [View | undefined, string])[];
  readonly onClose: () => void;
}

/** A game's rules in plain words, which follow its options as they are set. */
export function RulesDialog({ reference, actions, onClose }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [game, setGame] = useState(reference.game);
  const { latest: description, fault } = useAnswer(reader, 'describe', { ...reference, game });
  useEffect(() => {
    if (description) dialog.current!.showModal();
  }, [description === undefined]);
  const close = (): void => dialog.current!.close();
  function open(view: View | undefined): void {
    close();
    if (game !== reference.game || actions.length > 1) go({ ...reference, game, view });
    scrollTo(0, 0);
  }
  return (
    <dialog
      ref={dialog}
      aria-labelledby="rules-title"
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && close()}
    >
      {description && (
        <div class="rules">
          <header>
            <h2 id="rules-title">{description.title}</h2>
            <IconButton icon="close" label="Close" onClick={close} />
          </header>
          <Drawing picture={description.picture} />
          <ul>
            {(description.rules.length > 0 ? description.rules : [description.summary]).map((rule) => (
              <li>{rule}</li>
            ))}
          </ul>
          <Options
            description={description}
            onSet={(settings) => setGame(variantName(description, settings))}
          />
          <footer class="row">
            {fault && (
              <p class="fault" role="alert">
                {sentence(fault.message)}
              </p>
            )}
            {actions.map(([view, label], i) => (
              <button
                class={i === 0 ? 'primary' : ''}
                disabled={fault !== undefined}
                onClick={() => open(view)}
              >
                {label}
              </button>
            ))}
          </footer>
        </div>
      )}
    </dialog>
  );
}
