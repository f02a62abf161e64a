import { setTimeout as sleep } from 'node:timers/promises';
import { loadClientConnectConfig, type ClientConnectConfig } from '@temporalio/envconfig';
import { InputError, messageOf, RetrosolveError } from '../core/errors.ts';
import { quoted } from '../text/words.ts';

/** A server that was started a moment ago needs a few seconds. */
const PATIENCE_MILLISECONDS = 8000;
const MILLISECONDS_BETWEEN_TRIES = 500;

export interface ServerSettings {
  readonly namespace: string;
  readonly connectionOptions: ClientConnectConfig['connectionOptions'] & { readonly address: string };
}

/** The address is the one given. All else comes from Temporal's own environment variables and configuration file. */
export function serverSettings(address: string): ServerSettings {
  const port = /^(?:[\w.-]+|\[[\da-f:.]+\]):(\d{1,5})$/i.exec(address)?.[1];
  if (port === undefined || Number(port) < 1 || Number(port) > 65_535)
    throw new InputError(
      'bad-argument',
      `--cluster takes a host and a port, as in localhost:7233, not ${quoted(address)}.`,
    );
  try {
    const { namespace = 'default', connectionOptions } = loadClientConnectConfig();
    return { namespace, connectionOptions: { ...connectionOptions, address } };
  } catch (error) {
    throw new InputError(
      'bad-argument',
      `Temporal's settings cannot be used: ${messageOf(error)}`,
      undefined,
      { cause: error },
    );
  }
}

/** Tries for a few seconds. */
export async function reach<Connection>(
  { connectionOptions }: ServerSettings,
  connect: () => Promise<Connection>,
): Promise<Connection> {
  for (const started = Date.now(); ; await sleep(MILLISECONDS_BETWEEN_TRIES)) {
    try {
      return await connect();
    } catch (error) {
      if (Date.now() - started < PATIENCE_MILLISECONDS) continue;
      const hint = 'Is it running, and are the settings for TLS and the API key right?';
      const message = `the Temporal server at ${connectionOptions.address} cannot be reached. ${hint}`;
      throw new RetrosolveError('no-server', `${message} (${messageOf(error).slice(0, 200)})`, {
        cause: error,
      });
    }
  }
}

/** The client and the worker learn of an unknown namespace in different words, and neither has a code for it. */
export function explained(error: unknown, { namespace, connectionOptions }: ServerSettings): unknown {
  if (!/Namespace .*not found/.test(messageOf(error))) return error;
  const cause = `the Temporal server at ${connectionOptions.address} has no namespace ${quoted(namespace)}.`;
  return new InputError('bad-argument', `${cause} TEMPORAL_NAMESPACE chooses one.`, undefined, {
    cause: error,
  });
}
