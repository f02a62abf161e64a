import type { ComponentChildren, JSX } from 'preact';
import type { Link } from '../link.ts';
import { addressOf, go } from '../navigation.ts';

/** Strokes on a grid of 20 by 20. */
const PATHS = {
  first: 'M5 4.5v11M15 4.5 9 10l6 5.5',
  back: 'M13 4.5 7 10l6 5.5',
  forward: 'M7 4.5 13 10l-6 5.5',
  last: 'M15 4.5v11M5 4.5 11 10l-6 5.5',
  run: 'M6 4v12l10-6z',
  pause: 'M7 4.5v11M13 4.5v11',
  flip: 'M6.5 16V4M3.5 7l3-3 3 3M13.5 4v12M10.5 13l3 3 3-3',
  download: 'M10 3v10M6 9.5l4 4 4-4M4 16.5h12',
  upload: 'M10 13V3M6 6.5l4-4 4 4M4 16.5h12',
  edit: 'm3.5 16.5 1-4 9-9 3 3-9 9zM11.5 5.5l3 3',
  link: 'm8 12 4-4M9 5.5l1.2-1.2a3.5 3.5 0 0 1 5.5 5.5L14.5 11M11 14.5l-1.2 1.2a3.5 3.5 0 0 1-5.5-5.5L5.5 9',
  theme: 'M10 3a7 7 0 0 0 0 14 7 7 0 0 0 0-14v14M12.3 3.5v13M14.6 5v10',
  close: 'm5 5 10 10M15 5 5 15',
  undo: 'M7 4 3.5 7.5 7 11M4 7.5h8a4.25 4.25 0 0 1 0 8.5H8',
  redo: 'M13 4l3.5 3.5L13 11M16 7.5H8A4.25 4.25 0 0 0 8 16h4',
  plus: 'M10 4v12M4 10h12',
  copy: 'M7.5 7.5h9v9h-9zM4.5 12.5h-1v-9h9v1',
  bin: 'M3.5 5.5h13M8 5.5v-2h4v2M5.5 5.5l.7 11h7.6l.7-11',
  history: 'M10 6v4.5l3 1.5M3.3 8a7 7 0 1 1 .2 4.6M3 4v4h4',
  tick: 'm4 10.5 4 4 8-9',
  options: 'M3 6h7m4 0h3M3 14h3m4 0h7M12 4a2 2 0 1 0 .01 0M8 12a2 2 0 1 0 .01 0',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface IconButtonProps {
  readonly icon: IconName;
  readonly label: string;
  readonly disabled?: boolean;
  readonly onClick: () => void;
}

export function IconButton({ icon, label, ...rest }: IconButtonProps): JSX.Element {
  return (
    <button type="button" class="quiet square" aria-label={label} title={label} {...rest}>
      <Icon name={icon} />
    </button>
  );
}

interface AnchorProps {
  readonly to: Link;
  readonly class?: string;
  readonly isCurrent?: boolean;
  /** How far the gallery is to be scrolled. */
  readonly scroll?: number;
  readonly children: ComponentChildren;
}

/** A real link, which a plain click follows without loading the page again. */
export function Anchor({ to, isCurrent, scroll, ...rest }: AnchorProps): JSX.Element {
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(to, 'push', scroll);
    scrollTo(0, 0);
  }
  return <a href={addressOf(to)} aria-current={isCurrent ? 'page' : undefined} onClick={follow} {...rest} />;
}

interface SegmentsProps<Choice> {
  readonly label: string;
  readonly choices: readonly (readonly [Choice, string])[];
  readonly isChosen: (choice: Choice) => boolean;
  readonly onChoose: (choice: Choice) => void;
}

/** A few choices side by side. */
export function Segments<Choice>({ label, choices, isChosen, onChoose }: SegmentsProps<Choice>): JSX.Element {
  return (
    <div class="segments" role="group" aria-label={label}>
      {choices.map(([choice, text]) => (
        <button type="button" aria-pressed={isChosen(choice)} onClick={() => onChoose(choice)}>
          {text}
        </button>
      ))}
    </div>
  );
}
