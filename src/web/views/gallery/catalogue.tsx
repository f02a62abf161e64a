import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { FULL_SIZES } from '../../examples.ts';
import { amend, link } from '../../navigation.ts';
import { Anchor, Icon } from '../../parts/controls.tsx';
import { Drawing } from '../../parts/figure.tsx';
import { RulesDialog } from '../../parts/rules-dialog.tsx';
import type { Card } from '../../worker/cards.ts';
import { useCardFace } from './card.ts';
import { matches } from './finding.ts';
import { GROUPS } from './groups.ts';

const ACTIONS = [
  [undefined, 'Explore'],
  ['play', 'Play'],
  ['design', 'Design'],
] as const;

function Entry({ card, onRules }: { card: Card; onRules: () => void }): JSX.Element {
  const { name, group } = card;
  const face = useCardFace(group === 'site' ? { game: name } : undefined);
  const { title, summary, picture, fault } = { ...card, ...face };
  const full = group !== 'site' && Object.hasOwn(FULL_SIZES, name) ? FULL_SIZES[name] : undefined;
  return (
    <li>
      <Anchor to={{ game: name }}>
        {picture ? <Drawing picture={picture} /> : <Icon name="edit" />}
        <h3>{title}</h3>
      </Anchor>
      <p class={fault && 'fault'}>{fault ?? summary}</p>
      {full && (
        <Anchor class="full-size small" to={{ game: `${name}:${full.options}`, view: 'play' }}>
          Play at full size, {full.label}
        </Anchor>
      )}
      {picture && (
        <button class="plain" aria-label={`Rules and options of ${title}`} onClick={onRules}>
          Rules and options
        </button>
      )}
    </li>
  );
}

/** The games in their groups, with a way to jump to a group and to find a game by any of its words. */
export function Catalogue({ cards }: { cards: readonly Card[] }): JSX.Element {
  const [opened, setOpened] = useState<string>();
  const { find: sought = '' } = link.value;
  const groups = GROUPS.map((head) => ({
    ...head,
    members: cards.filter((card) => card.group === head.group && matches(card, head.title, sought)),
  })).filter(({ members }) => members.length > 0);
  return (
    <div>
      <nav class="browse" aria-label="Groups of games">
        <input
          type="search"
          aria-label="Find a game"
          placeholder="Find a game"
          value={sought}
          onInput={({ currentTarget }) => amend({ find: currentTarget.value || undefined }, 'replace')}
        />
        {groups.map(({ group, title, members }) => (
          <button key={group} onClick={() => document.getElementById(`group-${group}`)!.scrollIntoView()}>
            {title} <span class="muted">{members.length}</span>
          </button>
        ))}
      </nav>
      <p class="muted" role="status">
        {groups.length === 0 && `No game has “${sought.trim()}” in its name or its summary.`}
      </p>
      {groups.map(({ group, title, about, members }) => (
        <section key={group} id={`group-${group}`} class="group">
          <header>
            <h2>{title}</h2>
            <p class="muted">{about}</p>
          </header>
          <ul class="gallery" aria-label={title}>
            {members.map((card) => (
              <Entry key={card.name} card={card} onRules={() => setOpened(card.name)} />
            ))}
          </ul>
        </section>
      ))}
      {opened && (
        <RulesDialog reference={{ game: opened }} actions={ACTIONS} onClose={() => setOpened(undefined)} />
      )}
    </div>
  );
}
