import type { ComponentChildren, JSX } from 'preact';
import type { Link } from '../link.ts';
import { addressOf, go } from '../navigation.ts';

interface Props {
  readonly to: Link;
  readonly class?: string;
  readonly isCurrent?: boolean;
  readonly children: ComponentChildren;
}

/** A real link, which a plain click follows without loading the page again. */
export function Anchor({ to, isCurrent, ...rest }: Props): JSX.Element {
  function follow(event: MouseEvent): void {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    go(to);
    scrollTo(0, 0);
  }
  return <a href={addressOf(to)} aria-current={isCurrent ? 'page' : undefined} onClick={follow} {...rest} />;
}
