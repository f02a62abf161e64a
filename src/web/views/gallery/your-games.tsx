import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import { counted } from '../../../text/words.ts';
import { useKeptFocus } from '../../board/focus.ts';
import { TEMPLATE } from '../../examples.ts';
import { forget, keep, kept, type KeptGame } from '../../kept-games.ts';
import { createGame, duplicateGame, exportGame, importGame, NOT_KEPT, renameGame } from '../../own-games.ts';
import { Anchor, Icon, IconButton } from '../../parts/controls.tsx';
import { Drawing } from '../../parts/figure.tsx';
import { FileButton, useDroppedFiles } from '../../parts/files.tsx';
import { Alert } from '../../parts/notice.tsx';
import type { Card } from '../../worker/gallery.ts';
import { reader, useAnswer } from '../../workers.ts';
import { GROUPS } from './groups.ts';
import { Naming } from './naming.tsx';

/** Does things one after another, and shows why any of them failed. */
type Attempt = (...works: (() => Promise<unknown>)[]) => void;

interface OwnEntryProps {
  readonly own: KeptGame;
  readonly attempt: Attempt;
  readonly onDelete: (title: string) => void;
}

function OwnEntry({ own, attempt, onDelete }: OwnEntryProps): JSX.Element | null {
  const { game, rules, changed } = own;
  const { latest, fault } = useAnswer(reader, 'card', { game, rules });
  const [isRenaming, setRenaming] = useState(false);
  if (!latest && !fault) return null;
  const { title = 'Untitled', summary = fault?.message, picture } = latest ?? {};
  const when = new Date(changed).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return (
    <li>
      <Anchor to={{ game, rules, view: 'design' }}>
        {picture ? <Drawing picture={picture} /> : <Icon name="edit" />}
        <h3>{title}</h3>
      </Anchor>
      <p class={picture ? undefined : 'fault'}>{picture ? when : summary}</p>
      <div class="actions">
        <IconButton icon="edit" label={`Rename ${title}`} onClick={() => setRenaming(true)} />
        <IconButton
          icon="copy"
          label={`Duplicate ${title}`}
          onClick={() => attempt(() => duplicateGame(own))}
        />
        <IconButton icon="download" label={`Export ${title}`} onClick={() => void exportGame(rules)} />
        <IconButton icon="bin" label={`Delete ${title}`} onClick={() => onDelete(title)} />
      </div>
      {isRenaming && (
        <Naming
          title="Rename the game"
          action="Rename"
          name={title}
          onSubmit={(name) => attempt(() => renameGame(own, name))}
          onClose={() => setRenaming(false)}
        />
      )}
    </li>
  );
}

interface NewGameProps {
  readonly cards: readonly Card[];
  readonly attempt: Attempt;
  readonly onClose: () => void;
}

function NewGame({ cards, attempt, onClose }: NewGameProps): JSX.Element {
  const [from, setFrom] = useState(TEMPLATE);
  const groups = GROUPS.filter(({ group }) => group !== 'site');
  return (
    <Naming
      title="A new game"
      action="Create"
      name="My game"
      onSubmit={(name) => attempt(() => createGame(name, from || undefined))}
      onClose={onClose}
    >
      <label class="field">
        Start from
        <select value={from} onChange={({ currentTarget }) => setFrom(currentTarget.value)}>
          <option value="">An empty page</option>
          {groups.map(({ group, title }) => (
            <optgroup label={title}>
              {cards
                .filter((card) => card.group === group)
                .map((card) => (
                  <option value={card.name}>{card.title}</option>
                ))}
            </optgroup>
          ))}
        </select>
      </label>
    </Naming>
  );
}

/** The games that this browser keeps. `cards` are those from which a new one can start. */
export function YourGames({ cards }: { cards: readonly Card[] }): JSX.Element {
  const { games, unread } = kept.value;
  const [isCreating, setCreating] = useState(false);
  const [refusals, setRefusals] = useState<readonly string[]>([]);
  const [deleted, setDeleted] = useState<readonly { own: KeptGame; title: string }[]>([]);
  const frame = useKeptFocus();

  async function run(works: Parameters<Attempt>): Promise<void> {
    const faults: string[] = [];
    for (const work of works) await work().catch((error: unknown) => faults.push(messageOf(error)));
    setRefusals(faults);
  }
  const attempt: Attempt = (...works) => void run(works);
  const importAll = (files: File[]): void => attempt(...files.map((file) => () => importGame(file)));
  useDroppedFiles(importAll);

  function restore(own: KeptGame): void {
    if (keep(own)) setDeleted(deleted.filter((other) => other.own !== own));
    else setRefusals([NOT_KEPT]);
  }

  return (
    <div ref={frame} class="group yours" role="region" aria-label="Your games">
      <header>
        <h2>Your games</h2>
        <p class="muted">
          {games.length === 0
            ? 'Invent one, or change any game below.'
            : 'They are kept in this browser alone.'}
        </p>
        <div class="row">
          <button class="primary" disabled={cards.length === 0} onClick={() => setCreating(true)}>
            <Icon name="plus" /> New game
          </button>
          <FileButton multiple onFiles={importAll}>
            Import
          </FileButton>
        </div>
      </header>
      {refusals.map((refusal) => (
        <Alert>{refusal}</Alert>
      ))}
      {unread > 0 && (
        <Alert>
          This page cannot read {counted(unread, 'kept game')}: damaged, or written by a newer release.
          Nothing has been removed.
        </Alert>
      )}
      {deleted.map(({ own, title }) => (
        <p key={own.id} class="row" role="status">
          {title} is deleted.
          <button class="plain" aria-label={`Bring back ${title}`} onClick={() => restore(own)}>
            Bring it back
          </button>
        </p>
      ))}
      <ul class="gallery">
        {games.map((own) => (
          <OwnEntry
            key={own.id}
            own={own}
            attempt={attempt}
            onDelete={(title) => (forget(own), setDeleted([...deleted, { own, title }]))}
          />
        ))}
      </ul>
      {isCreating && <NewGame cards={cards} attempt={attempt} onClose={() => setCreating(false)} />}
    </div>
  );
}
