// The text in the editor. Once it is one of the visitor's games, the kept game is the truth, and every change goes there
// at once. A pause in typing puts it in the link, and all else follows from that.
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { amend, link } from '../../navigation.ts';
import type { KeptGame } from '../../own/format.ts';
import { isRead, keep, keptAs, keptWith } from '../../own/kept-games.ts';
import type { Reference } from '../../worker/context.ts';

const PAUSE_MILLISECONDS = 450;

export interface RulesDraft {
  readonly text: string;
  /** An empty text is neither kept nor put in the link, so clearing the editor loses no game. */
  readonly isEmpty: boolean;
  /** The game of the visitor's that it is. */
  readonly own: KeptGame | undefined;
  readonly edit: (text: string) => void;
  /** Puts the text in the link without waiting. */
  readonly publish: () => void;
}

function publish(): void {
  const { view, rules, id } = link.value;
  const own = keptAs(id);
  if (!own || own.rules === rules || view !== 'design') return;
  amend(
    { rules: own.rules, position: undefined, moves: undefined, ply: undefined, over: undefined },
    'replace',
  );
}

/** `linked` is the text that the link holds, or else the game's own. */
export function useDraft({ game, rules }: Reference, linked: string): RulesDraft {
  const own = keptAs(link.value.id);
  const written = own?.rules ?? linked;
  const [cleared, setCleared] = useState<{ over: string; text: string }>();
  useLayoutEffect(() => setCleared(undefined), [written]);
  const text = cleared?.over === written ? cleared.text : written;

  function edit(next: string): void {
    const isBlank = next.trim() === '';
    setCleared(isBlank ? { over: written, text: next } : undefined);
    if (isBlank) return;
    const { id } = keep({ game, rules: next }, link.value.id);
    if (id !== link.value.id) amend({ id });
  }

  // A link without an id, such as a bookmark or a copied one, is the kept game that has just its rules.
  useEffect(() => {
    const same = own ? undefined : keptWith(rules);
    if (same) amend({ id: same.id }, 'replace');
  }, [rules, own?.id, isRead.value]);
  useEffect(() => {
    if (own && own.game !== game) keep({ game, rules: own.rules }, own.id);
  }, [game]);
  useEffect(() => {
    const timer = setTimeout(publish, PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [written, rules, own?.id]);
  return { text, isEmpty: text.trim() === '', own, edit, publish };
}
