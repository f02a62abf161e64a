import { memorySource, type ByteSource, type Folder } from './folder.ts';

/** The first request tells a file's size, and as a rule brings its header and its index too. */
const FIRST_BYTES = 2 ** 14;
const [PARTIAL, NOT_FOUND, BAD_RANGE] = [206, 404, 416];

function fetchRange(url: string, offset: number, length: number): Promise<Response> {
  return fetch(url, { headers: { Range: `bytes=${offset}-${offset + length - 1}` } });
}

async function bodyOf(response: Response): Promise<Uint8Array> {
  const body = new Uint8Array(await response.arrayBuffer());
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  return body;
}

async function open(url: string): Promise<ByteSource | undefined> {
  const response = await fetchRange(url, 0, FIRST_BYTES);
  if (response.status === NOT_FOUND || response.status === BAD_RANGE) {
    await response.body?.cancel();
    return response.status === NOT_FOUND ? undefined : memorySource(new Uint8Array());
  }
  const first = memorySource(await bodyOf(response));
  // A server that knows no ranges has sent the whole file.
  if (response.status !== PARTIAL) return first;
  const size = Number(/\/(\d+)$/.exec(response.headers.get('Content-Range') ?? '')?.[1]);
  if (!Number.isSafeInteger(size)) throw new Error('the server did not tell its size in Content-Range');
  return {
    size,
    async read(offset, length) {
      if (offset + length <= first.size || length === 0) return first.read(offset, length);
      return bodyOf(await fetchRange(url, offset, length));
    },
  };
}

/** A table directory on a web server, read with range requests. */
export function httpFolder(base: string | URL): Folder {
  const locate = (name: string): string => `${String(base).replace(/\/$/, '')}/${name}`;
  return { open: (name) => open(locate(name)), locate };
}
