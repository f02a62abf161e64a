// The way into the cluster. Its Temporal packages are optional, so nothing that needs them is imported before now.
import { RetrosolveError } from '../core/errors.ts';
import { codeOf } from '../node/files.ts';

const PACKAGES = ['activity', 'client', 'envconfig', 'worker', 'workflow'].map(
  (name) => `@temporalio/${name}`,
);

function explain(error: unknown): never {
  const isMissing = codeOf(error)?.endsWith('MODULE_NOT_FOUND') && String(error).includes('@temporalio/');
  if (!isMissing) throw error;
  const message = `--cluster needs the Temporal packages. Install them beside Retrosolve (with -g if it is global):`;
  throw new RetrosolveError('missing-package', `${message}\n  npm install ${PACKAGES.join(' ')}`, {
    cause: error,
  });
}

export function loadClient(): Promise<typeof import('./client.ts')> {
  return import('./client.ts').catch(explain);
}

export function loadWorker(): Promise<typeof import('./worker.ts')> {
  return import('./worker.ts').catch(explain);
}
