import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** Where the focus goes from a control within each of these, and from any other. */
const SUCCESSORS = [
  ['.move-list', '.move-list button'],
  ['.stepper', '.stepper button:enabled'],
  ['*', '.point[tabindex="0"]'],
  ['*', '.move-list button'],
  ['*', 'button:enabled'],
];

/** Keeps the keyboard within an element when a move removes or disables the control that had the focus. */
export function useKeptFocus(): RefObject<HTMLDivElement | null> {
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const root = frame.current!;
    let last: { control: Element; successors: string[] } | undefined;
    root.addEventListener('focusin', ({ target }) => {
      const control = target as Element;
      const successors = SUCCESSORS.filter(([within]) => control.closest(within)).map(([, next]) => next);
      last = { control, successors };
    });
    const observer = new MutationObserver(() => {
      if (!last || (last.control.isConnected && !last.control.matches(':disabled'))) return;
      const { control, successors } = last;
      last = undefined;
      if (document.activeElement !== document.body && document.activeElement !== control) return;
      const next = successors.map((selector) => root.querySelector<HTMLElement>(selector)).find(Boolean);
      next?.focus({ preventScroll: true });
    });
    observer.observe(root, { childList: true, subtree: true, attributeFilter: ['disabled'] });
    return () => observer.disconnect();
  }, []);
  return frame;
}
