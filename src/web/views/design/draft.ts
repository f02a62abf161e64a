// The text in the editor. Every change is kept in the browser at once. A pause in typing puts it in the link, and all
// else follows from that.
import { useEffect, useRef, useState } from 'preact/hooks';
import { keep } from '../../kept-games.ts';
import { amend, link } from '../../navigation.ts';
import type { Reference } from '../../worker/context.ts';

const PAUSE_MILLISECONDS = 450;

export interface RulesDraft {
  readonly text: string;
  /** An empty text is neither kept nor put in the link, so clearing the editor loses no game. */
  readonly isEmpty: boolean;
  /** Whether the browser has refused to keep it. */
  readonly isRefused: boolean;
  readonly edit: (text: string) => void;
  readonly keepNow: () => void;
  /** Puts the text in the link without waiting. */
  readonly publish: () => void;
}

/** `linked` is the text that the link holds, or else the game's own. */
export function useDraft({ game }: Reference, linked: string): RulesDraft {
  const [, redraw] = useState<object>();
  const [isRefused, setRefused] = useState(false);
  const draft = useRef({ linked, published: linked, text: linked, lastWritten: linked }).current;
  if (linked !== draft.linked && linked !== draft.published)
    Object.assign(draft, { published: linked, text: linked, lastWritten: linked });
  draft.linked = linked;

  function edit(text: string): void {
    draft.text = text;
    if (text.trim() !== '') {
      const isKept = keep({ game, rules: text }, draft.lastWritten);
      if (isKept) draft.lastWritten = text;
      setRefused(!isKept);
    }
    redraw({});
  }

  function publish(): void {
    const { view, rules } = link.value;
    if (draft.text === draft.published || draft.text.trim() === '' || view !== 'design') return;
    draft.published = draft.text;
    const changes = {
      rules: draft.text,
      position: undefined,
      moves: undefined,
      ply: undefined,
      over: undefined,
    };
    amend(changes, rules === undefined ? 'push' : 'replace');
  }

  useEffect(() => {
    const timer = setTimeout(publish, PAUSE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [draft.text]);
  const { text } = draft;
  return { text, isEmpty: text.trim() === '', isRefused, edit, keepNow: () => edit(text), publish };
}
