// An address is looked up among the files on offer, or is not found. Only a kept game's id, once checked, goes into a path.
import type { AddressInfo } from 'node:net';
import { basename, join } from 'node:path';
import { createAdaptorServer } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { getMimeType } from 'hono/utils/mime';
import { InputError, messageOf } from '../../../core/errors.ts';
import { codeOf } from '../../../node/files.ts';
import { GAME_FOLDER, SITE_FILE, TABLE_FOLDER } from '../../../web/site.ts';
import { printWarning } from '../../output.ts';
import { madeFiles, MODULE_FILE, pageFiles, siteText, tableFiles } from './contents.ts';
import { gameFolder } from './game-folder.ts';

const LOOPBACK = '127.0.0.1';
/** A browser keeps its tables by port, so the port should be the same from one visit to the next. */
const USUAL_PORT = 7387;
/**
 * The hosts that requests may name. Any other is a sign of DNS rebinding by a foreign site. The port is not tested,
 * since it differs behind a tunnel.
 */
const OWN_HOST = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;

const HEADERS = {
  // These two isolate the page, which lets its threads share memory.
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'X-Content-Type-Options': 'nosniff',
  'Cache-Control': 'no-cache',
};

export interface Offer {
  /** A game's name, without options. A file is read again whenever the page is loaded. */
  readonly game: string | undefined;
  readonly tables: string;
  /** The directory of the visitor's own games. */
  readonly games: string;
}

const guard: MiddlewareHandler = async (context, next) => {
  for (const [name, text] of Object.entries(HEADERS)) context.header(name, text);
  const { host = '', origin } = context.req.header();
  if (!OWN_HOST.test(host)) return context.text('This server answers only to localhost.', 403);
  if (origin !== undefined && origin.replace(/^https?:\/\//, '') !== host)
    return context.text('This server answers only to its own page.', 403);
  return next();
};

/** A game's file may be in the middle of an edit. Its fault then concerns that game alone. */
async function servedFiles({ game, tables }: Offer): Promise<Map<string, string>> {
  const site = { tables: tableFiles(tables), keepsGames: true } as const;
  try {
    return await madeFiles(game, site);
  } catch (error) {
    if (game === undefined) throw error;
    const { reason, place } =
      error instanceof InputError ? error : { reason: messageOf(error), place: undefined };
    return new Map([
      [SITE_FILE, siteText({ ...site, faulty: { name: basename(game), reason, line: place?.line } })],
    ]);
  }
}

function application(offer: Offer): Hono {
  const { tables, games } = offer;
  const page = pageFiles();
  return new Hono()
    .use(guard)
    .route(`/${GAME_FOLDER}`, gameFolder(games))
    .get(`/${TABLE_FOLDER}/:name`, (context, next) => {
      const name = tableFiles(tables).find((file) => file === context.req.param('name'));
      return name === undefined ? next() : serveStatic({ path: join(tables, name) })(context, next);
    })
    .get('*', async (context, next) => {
      const address = context.req.path.slice(1) || 'index.html';
      if (page.has(address)) return serveStatic({ path: page.get(address) })(context, next);
      const made = [SITE_FILE, MODULE_FILE].includes(address)
        ? (await servedFiles(offer)).get(address)
        : undefined;
      return made === undefined ? next() : context.body(made, 200, { 'Content-Type': getMimeType(address)! });
    })
    .onError((error, context) => {
      printWarning(messageOf(error));
      return context.text(messageOf(error), 500);
    });
}

function listen(app: Hono, port: number): Promise<string> {
  return new Promise((resolve, reject) => {
    const server = createAdaptorServer({ fetch: app.fetch }).once('error', reject);
    server.listen(port, LOOPBACK, () =>
      resolve(`http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`),
    );
  });
}

/** Serves until the process ends, and returns the page's address. Without a port, it takes the usual or any free one. */
export async function serve(offer: Offer, port: number | undefined): Promise<string> {
  // A game that no browser can load is refused before the server starts.
  await madeFiles(offer.game, { tables: [] });
  const app = application(offer);
  try {
    return await listen(app, port ?? USUAL_PORT);
  } catch (error) {
    if (codeOf(error) !== 'EADDRINUSE' && codeOf(error) !== 'EACCES') throw error;
    const cause = `port ${port ?? USUAL_PORT} ${codeOf(error) === 'EACCES' ? 'may not be used' : 'is in use'}`;
    if (port !== undefined)
      throw new InputError('bad-argument', `${cause}. Choose another, or leave out --port.`);
    printWarning(
      `${cause}, so another is taken. What the browser has stored for the usual port is not seen there.`,
    );
    return listen(app, 0);
  }
}
