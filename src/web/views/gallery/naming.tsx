import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const MAX_NAME_LENGTH = 80;

interface NamingProps {
  readonly title: string;
  readonly action: string;
  readonly name: string;
  /** Further fields. */
  readonly children?: ComponentChildren;
  readonly onSubmit: (name: string) => void;
  readonly onClose: () => void;
}

/** A dialog that asks for a game's name. */
export function Naming({ title, action, name, children, onSubmit, onClose }: NamingProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    dialog.current!.showModal();
    field.current!.select();
  }, []);
  function submit(event: Event): void {
    event.preventDefault();
    onSubmit(field.current!.value.trim());
    dialog.current!.close();
  }
  return (
    <dialog ref={dialog} class="naming" aria-label={title} onClose={onClose}>
      <form class="column" onSubmit={submit}>
        <h2>{title}</h2>
        <label class="field">
          Name
          <input ref={field} required pattern=".*\S.*" maxLength={MAX_NAME_LENGTH} defaultValue={name} />
        </label>
        {children}
        <div class="row">
          <button class="primary">{action}</button>
          <button type="button" onClick={() => dialog.current!.close()}>
            Cancel
          </button>
        </div>
      </form>
    </dialog>
  );
}
