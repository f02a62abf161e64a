import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { formatBytes } from '../../../text/words.ts';
import { FEATURED } from '../../examples.ts';
import { KeptTables } from '../../kept-tables.ts';
import { restoreScroll } from '../../navigation.ts';
import { isRead } from '../../own/kept-games.ts';
import { Anchor } from '../../parts/controls.tsx';
import { Breakdown, isBreakdown, Notice } from '../../parts/notice.tsx';
import { reader, useAnswer } from '../../workers.ts';
import { Catalogue } from './catalogue.tsx';
import { YourGames } from './your-games.tsx';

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

export function Gallery(): JSX.Element {
  const { data: cards, fault } = useAnswer(reader, 'catalogue', null);
  const isLaidOut = cards !== undefined && isRead.value;
  useLayoutEffect(() => (isLaidOut ? restoreScroll() : undefined), [isLaidOut]);
  return (
    <>
      <section class="hero">
        <h1>Write the rules, get the truth.</h1>
        <p>
          Every value here is exact, and is found in this tab. See what each move is worth, play against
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
      <YourGames cards={cards ?? []} />
      {fault &&
        (isBreakdown(fault) ? (
          <Breakdown fault={fault} />
        ) : (
          <Notice title="The games did not load" message={fault.message} />
        ))}
      {cards && <Catalogue cards={cards} />}
      <KeptNote />
    </>
  );
}
