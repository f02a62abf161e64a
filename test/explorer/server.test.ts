import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { retrosolve, retrosolveJson, scratchFolder } from '../command-line.ts';
import { explore } from './serve.ts';

/** Unlike `fetch`, this sends the path and the Host header as they are given. */
async function ask(url, path, headers = {}) {
  const [response] = await once(get({ host: url.hostname, port: url.port, path, headers }), 'response');
  return {
    status: response.statusCode,
    headers: response.headers,
    body: Buffer.concat(await response.toArray()),
  };
}

function storedTables(...games) {
  const tables = join(scratchFolder(), 'tables');
  for (const game of games) retrosolveJson('solve', game, '--tables', tables);
  return tables;
}

describe('the server', () => {
  it('serves an isolated page on loopback, and prints the link to the game', async () => {
    const url = await explore('teeko:goals=58', '--tables', scratchFolder());
    expect([url.hostname, url.search]).toEqual(['127.0.0.1', '?game=teeko:goals=58']);
    const { status, headers, body } = await ask(url, '/');
    expect([status, headers['cross-origin-embedder-policy']]).toEqual([200, 'require-corp']);
    expect(String(body)).toContain('<title>Retrosolve');
  });

  it('lists the stored tables and serves ranges of them', async () => {
    const tables = storedTables('tapatan');
    const url = await explore('--tables', tables);
    const { tables: names } = JSON.parse((await ask(url, '/site.json')).body);
    expect(names.sort()).toEqual(readdirSync(tables).sort());
    const { status, body } = await ask(url, `/tables/${names[0]}`, { Range: 'bytes=4-19' });
    expect([status, body]).toEqual([206, readFileSync(join(tables, names[0])).subarray(4, 20)]);
  });

  it('refuses a foreign Host', async () => {
    const url = await explore('--tables', scratchFolder());
    const statusFor = async (Host) => (await ask(url, '/site.json', { Host })).status;
    const hosts = [`localhost:${url.port}`, 'example.test', `localhost.example.test:${url.port}`];
    expect(await Promise.all(hosts.map(statusFor))).toEqual([200, 403, 403]);
  });

  it('serves nothing beside the site and the tables', async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'tables'));
    for (const path of ['note.txt', 'tables/note.txt']) writeFileSync(join(folder, path), 'private');
    const url = await explore('--tables', join(folder, 'tables'));
    const paths = [
      '/tables/note.txt',
      '/tables/../note.txt',
      '/tables/..%2fnote.txt',
      '/tables/%2e%2e/note.txt',
      '/tables/..%5cnote.txt',
      '/tables/',
      '/../cli/retrosolve.cjs',
      '/assets/..%2f..%2f..%2fpackage.json',
    ];
    for (const path of paths) expect([400, 404], path).toContain((await ask(url, path)).status);
  });

  it('reads a rules file again at each visit, and does not say where it lies', async () => {
    const file = join(scratchFolder(), 'mine.yaml');
    writeFileSync(file, readFileSync('games/tapatan.yaml'));
    const url = await explore(file, '--tables', scratchFolder());
    writeFileSync(file, 'name: Changed');
    expect(JSON.parse((await ask(url, '/site.json')).body).source).toEqual({
      kind: 'rules',
      name: 'mine.yaml',
      text: 'name: Changed',
    });
  });

  it('keeps games for its own page alone, leaves a newer file as it is, and removes only what is in the bin', async () => {
    const games = scratchFolder();
    writeFileSync(join(games, 'new.game.json'), '{"format":3}');
    const url = await explore('--games', games, '--tables', games);
    const game = { format: 2, game: 'my-game', rules: 'name: Mine', changed: 1 };
    const send = async (method, id, fields, headers) =>
      (
        await fetch(`${url.href}games/${id}`, {
          method,
          headers,
          body: JSON.stringify({ ...game, ...fields }),
        })
      ).status;
    expect(await send('PUT', 'a', {}, { Origin: 'http://example.test' })).toBe(403);
    expect([
      await send('PUT', '..%2fa'),
      await send('PUT', 'a', { rules: 3 }),
      await send('PUT', 'new'),
    ]).toEqual([400, 400, 409]);
    expect([await send('PUT', 'a'), await send('DELETE', 'a'), await send('DELETE', 'new')]).toEqual([
      200, 409, 409,
    ]);
    expect([await send('PUT', 'a', { deleted: 2 }), await send('DELETE', 'a')]).toEqual([200, 200]);
    expect(readdirSync(games)).toEqual(['new.game.json']);
  });

  it('says when its port is taken', async () => {
    const { port } = await explore('--tables', scratchFolder());
    expect(retrosolve(['explore', '--port', port])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`port ${port} is in use`),
    });
  });

  it('refuses a module that needs Node', () => {
    const file = join(scratchFolder(), 'files.mjs');
    writeFileSync(
      file,
      "import { existsSync } from 'node:fs';\nexport default { start: 0, key: String, moves: (n) => (existsSync(`${n}`) ? [n] : []) };",
    );
    expect(retrosolve(['explore', file, '--port', '0'])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/files.mjs:1:\d+: the module cannot run in a browser/),
    });
  });
});

describe('the export', () => {
  it.each(['tapatan', 'hexapawn'])('holds the stored tiers and keys of %s, and no others', (game) => {
    const [site, own] = [
      scratchFolder(),
      readdirSync(storedTables(game)).filter((name) => !name.endsWith('.variant')),
    ];
    const { tiers } = retrosolveJson(
      'explore',
      game,
      '--export',
      site,
      '--tables',
      storedTables(game, 'mu-torere', 'quixo'),
    );
    expect([tiers, readdirSync(join(site, 'tables'))]).toEqual([
      own.filter((name) => name.endsWith('.tier')).length,
      own,
    ]);
  });

  it("leaves none of an earlier export's tiers, and removes no file that it did not write", () => {
    const [site, tables] = [scratchFolder(), storedTables('tapatan', 'mu-torere')];
    retrosolveJson('explore', 'tapatan', '--export', site, '--tables', tables);
    writeFileSync(join(site, 'tables', 'notes.txt'), 'mine');
    retrosolveJson('explore', 'mu-torere', '--export', site, '--tables', tables);
    const listed = JSON.parse(readFileSync(join(site, 'site.json'), 'utf8')).tables;
    expect(listed.length).toBeGreaterThan(0);
    expect(new Set(readdirSync(join(site, 'tables')))).toEqual(new Set([...listed, 'notes.txt']));
  });

  it('removes no tier where the site lies round the table directory itself', () => {
    const tables = storedTables('tapatan', 'mu-torere');
    const before = readdirSync(tables);
    writeFileSync(
      join(tables, '..', 'site.json'),
      JSON.stringify({ generator: 'retrosolve', tables: before }),
    );
    retrosolveJson('explore', '--export', join(tables, '..'), '--tables', tables);
    expect(readdirSync(tables)).toEqual(before);
  });

  it("writes over an earlier export, but not over somebody's own page", () => {
    const [earlier, other] = [scratchFolder(), scratchFolder()];
    writeFileSync(join(other, 'index.html'), 'mine');
    expect(
      [earlier, earlier, other].map((folder) => retrosolve(['explore', '--export', folder]).status),
    ).toEqual([0, 0, 2]);
    expect(readdirSync(other)).toEqual(['index.html']);
    expect(readFileSync(join(other, 'index.html'), 'utf8')).toBe('mine');
  });
});
