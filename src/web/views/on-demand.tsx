import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import { messageOf } from '../../core/errors.ts';
import { Notice } from '../parts/notice.tsx';

/** A component whose code is fetched when it is first shown. */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | undefined>(undefined);
  let loading: Promise<unknown> | undefined;
  return (props) => {
    loading ??= load()
      .catch((error: unknown) => () => (
        <Notice title="This part of the page did not load" message={messageOf(error)} />
      ))
      .then((component) => (loaded.value = component));
    return loaded.value ? <loaded.value {...props} /> : null;
  };
}
