import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../text/words.ts';
import { useKeptFocus } from '../../board/focus.ts';
import { TEMPLATE } from '../../examples.ts';
import {
  createGame,
  duplicateGame,
  exportGame,
  importGame,
  inDesigner,
  renameGame,
} from '../../own/actions.ts';
import { useAttempts, type Attempt } from '../../own/attempts.tsx';
import { isInBin, type KeptGame } from '../../own/format.ts';
import { folder, isPersistent, keptOrInBin, putInBin, takeFromBin, unread } from '../../own/kept-games.ts';
import { useTitle, When } from '../../own/labels.tsx';
import { Anchor, Icon, IconButton } from '../../parts/controls.tsx';
import { Drawing } from '../../parts/figure.tsx';
import { FileButton, useDroppedFiles } from '../../parts/files.tsx';
import { Alert } from '../../parts/notice.tsx';
import type { Card } from '../../worker/cards.ts';
import { Bin } from './bin.tsx';
import { useCardFace } from './card.ts';
import { GROUPS } from './groups.ts';
import { Naming } from './naming.tsx';

interface OwnEntryProps {
  readonly own: KeptGame;
  readonly attempt: Attempt;
  readonly onDelete: () => void;
}

/** A card that has just been deleted keeps its place and its size, so that a second click meets no other button. */
function OwnEntry({ own, attempt, onDelete }: OwnEntryProps): JSX.Element {
  const { game, rules, changed } = own;
  const title = useTitle(rules);
  const { picture, fault } = useCardFace({ game, rules });
  const [isRenaming, setRenaming] = useState(false);
  const isDeleted = isInBin(own);
  return (
    <li class={isDeleted ? 'deleted' : undefined}>
      <Anchor to={inDesigner(own)}>
        {picture ? <Drawing picture={picture} /> : <Icon name="edit" />}
        <h3>{title}</h3>
      </Anchor>
      <p class={fault && 'fault'}>{fault ?? <When time={changed} />}</p>
      <div class="actions">
        <IconButton icon="edit" label={`Rename ${title}`} onClick={() => setRenaming(true)} />
        <IconButton
          icon="copy"
          label={`Duplicate ${title}`}
          onClick={() => attempt(() => duplicateGame(own))}
        />
        <IconButton
          icon="download"
          label={`Export ${title}`}
          onClick={() => attempt(() => exportGame(own))}
        />
        <IconButton icon="bin" label={`Delete ${title}`} disabled={isDeleted} onClick={onDelete} />
      </div>
      {isDeleted && (
        <div class="undelete" role="status">
          {title} is in the bin.
          <button aria-label={`Bring back ${title}`} onClick={() => takeFromBin(own)}>
            Bring it back
          </button>
        </div>
      )}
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

function whereKept(): string {
  if (folder.value !== undefined) return `They are kept as files in ${folder.value}.`;
  return `They are kept in this browser alone${isPersistent.value ? '' : ', which may clear them: export those that matter'}.`;
}

/** The visitor's own games. `cards` are those from which a new one can start. */
export function YourGames({ cards }: { cards: readonly Card[] }): JSX.Element {
  const [isCreating, setCreating] = useState(false);
  const [justDeleted, setJustDeleted] = useState<readonly string[]>([]);
  const games = keptOrInBin.value.filter((game) => !isInBin(game) || justDeleted.includes(game.id));
  const frame = useKeptFocus();
  const { attempt, outcome } = useAttempts();
  const importAll = (files: File[]): void => attempt(...files.map((file) => () => importGame(file)));
  useDroppedFiles(importAll);

  return (
    <div ref={frame} class="group yours" role="region" aria-label="Your games">
      <header>
        <h2>Your games</h2>
        <p class="muted">{games.length === 0 ? 'Invent one, or change any game below.' : whereKept()}</p>
        <div class="row">
          <button class="primary" disabled={cards.length === 0} onClick={() => setCreating(true)}>
            <Icon name="plus" /> New game
          </button>
          <FileButton multiple onFiles={importAll}>
            Import
          </FileButton>
        </div>
      </header>
      {outcome}
      {unread.value > 0 && (
        <Alert>
          This page cannot read {counted(unread.value, 'kept game')}: damaged, or written by a newer release.
          Nothing has been removed.
        </Alert>
      )}
      <ul class="gallery">
        {games.map((own) => (
          <OwnEntry
            key={own.id}
            own={own}
            attempt={attempt}
            onDelete={() => (putInBin(own), setJustDeleted([...justDeleted, own.id]))}
          />
        ))}
      </ul>
      <Bin attempt={attempt} />
      {isCreating && <NewGame cards={cards} attempt={attempt} onClose={() => setCreating(false)} />}
    </div>
  );
}
