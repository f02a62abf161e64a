import { signal } from '@preact/signals';
import type { ComponentType } from 'preact';
import { noteFailure } from '../loading.ts';
import { Breakdown } from './notice.tsx';

/** A component whose code is fetched when it is first shown. */
export function onDemand<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): ComponentType<Props> {
  const loaded = signal<ComponentType<Props> | undefined>(undefined);
  let loading: Promise<unknown> | undefined;
  return (props) => {
    loading ??= load()
      .catch(() => {
        noteFailure();
        return () => (
          <Breakdown fault={{ code: 'unreachable', message: 'this view could not be fetched.' }} />
        );
      })
      .then((component) => (loaded.value = component));
    return loaded.value ? <loaded.value {...props} /> : null;
  };
}
