import type { ComponentChildren, JSX } from 'preact';

/** Messages are written to follow a place and a colon. */
export function sentence(message: string): string {
  return message.charAt(0).toUpperCase() + message.slice(1);
}

interface Props {
  readonly title: string;
  readonly message: string;
  readonly advice?: ComponentChildren;
  /** What can be done about it. */
  readonly children?: ComponentChildren;
}

export function Notice({ title, message, advice, children }: Props): JSX.Element {
  return (
    <section class="notice" role="alert">
      <h2>{title}</h2>
      <p>{sentence(message)}</p>
      {advice && <p class="muted">{advice}</p>}
      {children && <div class="row">{children}</div>}
    </section>
  );
}
