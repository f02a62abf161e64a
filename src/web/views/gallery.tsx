import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { formatBytes } from '../../text/words.ts';
import { FEATURED, TEMPLATE } from '../examples.ts';
import { KeptTables } from '../kept-tables.ts';
import { Anchor, Icon } from '../parts/controls.tsx';
import { Drawing } from '../parts/figure.tsx';
import { Notice } from '../parts/notice.tsx';
import { RulesDialog } from '../parts/rules-dialog.tsx';
import { reader, useAnswer } from '../workers.ts';

/** The solver may still be writing when the gallery opens. */
const MILLISECONDS_BEFORE_LOOKING = 1500;

/** How much the page has stored, and a way to be rid of it. */
function KeptNote(): JSX.Element | null {
  const [kept, setKept] = useState<KeptTables>();
  const [bytes, setBytes] = useState(0);
  useEffect(() => void KeptTables.connect().then(setKept), []);
  useEffect(() => {
    const look = (): void => void kept?.trim().then(setBytes);
    const timer = setTimeout(look, MILLISECONDS_BEFORE_LOOKING);
    return () => clearTimeout(timer);
  }, [kept]);
  if (bytes === 0) return null;
  return (
    <p class="kept muted small">
      This browser keeps {formatBytes(bytes)} of solved tables for your next visit.{' '}
      <button class="plain" onClick={() => void kept!.trim(0).then(setBytes)}>
        Forget them
      </button>
    </p>
  );
}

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
