import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { FEATURED, TEMPLATE } from '../examples.ts';
import { Anchor } from '../parts/anchor.tsx';
import { Drawing } from '../parts/figure.tsx';
import { Icon } from '../parts/icon.tsx';
import { KeptNote } from '../parts/kept-note.tsx';
import { Notice } from '../parts/notice.tsx';
import { RulesDialog } from '../parts/rules-dialog.tsx';
import { useAnswer } from '../use-answer.ts';
import { reader } from '../workers.ts';

const ACTIONS = [
  [undefined, 'Explore'],
  ['play', 'Play'],
  ['design', 'Design'],
] as const;

export function Gallery(): JSX.Element {
  const { data: entries = [], fault } = useAnswer(reader, 'catalogue', null);
  const [opened, setOpened] = useState<string>();
  return (
    <>
      <section class="hero">
        <h1>Write the rules, get the truth.</h1>
        <p>
          Every game here is solved exactly, in this tab. See what each move is worth, play against
          perfection, or change a rule and see who wins then.
        </p>
        <ul class="featured">
          {FEATURED.map(({ title, about, link }) => (
            <li>
              <Anchor to={link}>
                <b>{title}</b>
                <span>{about}</span>
              </Anchor>
            </li>
          ))}
        </ul>
      </section>
      {fault && <Notice title="The games did not load" message={fault.message} />}
      <ul class="gallery" aria-label="Games">
        {entries.map(({ name, title, summary, picture }) => (
          <li key={name}>
            <Anchor to={{ game: name }}>
              <Drawing picture={picture} />
              <h2>{title}</h2>
            </Anchor>
            <p>{summary}</p>
            <button
              class="plain"
              aria-label={`Rules and options of ${title}`}
              onClick={() => setOpened(name)}
            >
              Rules and options
            </button>
          </li>
        ))}
        {entries.length > 0 && (
          <li class="own">
            <Anchor to={TEMPLATE}>
              <Icon name="edit" />
              <h2>Your own game</h2>
            </Anchor>
            <p>Begin with a dozen lines of rules, and change them.</p>
          </li>
        )}
      </ul>
      <KeptNote />
      {opened && (
        <RulesDialog reference={{ game: opened }} actions={ACTIONS} onClose={() => setOpened(undefined)} />
      )}
    </>
  );
}
