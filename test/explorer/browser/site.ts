import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { inject } from 'vitest';
import { retrosolveJson, scratchFolder } from '../../command-line.ts';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
const SUB_PATH = '/some/where/';
const ISOLATION = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

/** As a host that compresses first, and then cuts the range from that. */
function sendCompressed(response, body, range) {
  const packed = gzipSync(body, { level: 1 });
  if (!range) return response.writeHead(200, { 'Content-Encoding': 'gzip' }).end(packed);
  const [from, to] = range.match(/\d+/g).map((text) => Math.min(Number(text), packed.length - 1));
  const headers = { 'Content-Encoding': 'gzip', 'Content-Range': `bytes ${from}-${to}/${packed.length}` };
  return response.writeHead(206, headers).end(packed.subarray(from, to + 1));
}

/**
 * By default the plainest of file servers, with no ranges and no special headers. It serves the shared export under a
 * sub-path. A test may set these at any time:
 *
 * - `unanswered`: it hangs up on the addresses that match;
 * - `fields`: they are added to site.json;
 * - `prelude`: code that runs before each script, in the workers too;
 * - `isIsolated`, `compressesRanges`.
 */
export async function serveSite({ folder = inject('explorer').folder, ...given } = {}) {
  const site = { folder, served: [], ...given };
  const server = createServer(({ url, headers }, response) => {
    const file = join(folder, url.split('?')[0].slice(SUB_PATH.length) || 'index.html');
    if (site.unanswered?.test(url)) return response.destroy();
    if (!url.startsWith(SUB_PATH) || !existsSync(file)) return response.writeHead(404).end();
    site.served.push(file);
    let body = readFileSync(file);
    if (site.compressesRanges && url.includes('/tables/'))
      return sendCompressed(response, body, headers.range);
    if (file.endsWith('site.json')) body = JSON.stringify({ ...JSON.parse(body), ...site.fields });
    if (file.endsWith('.js') && site.prelude) body = `${site.prelude};${body.toString()}`;
    const type = TYPES[extname(file)] ?? 'application/octet-stream';
    return response.writeHead(200, { 'Content-Type': type, ...(site.isIsolated && ISOLATION) }).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  server.unref();
  return Object.assign(site, { base: `http://127.0.0.1:${server.address().port}${SUB_PATH}` });
}

/** Exports the explorer with a game and its stored tables, and serves that. */
export function serveExport(game, options) {
  const folder = scratchFolder();
  retrosolveJson('explore', game, '--export', folder);
  return serveSite({ folder, ...options });
}
