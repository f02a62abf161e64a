import { describe, expect, it } from 'vitest';
import { alignColumns } from '../src/cli/columns.ts';
import { loadGame } from '../src/games/catalogue.ts';
import { readPgn } from '../src/records/pgn/read.ts';
import { decodeText } from '../src/text/decode.ts';
import { retrosolve } from './command-line.ts';

describe('bytes as text', () => {
  const text = 'c3×d4 – café €\n';

  it.each([
    ['UTF-8', Buffer.from(text)],
    ['UTF-8 with a mark', Buffer.from(`\uFEFF${text}`)],
    ['UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['big-endian UTF-16', Buffer.from(`\uFEFF${text}`, 'utf16le').swap16()],
    ['Windows-1252', Buffer.from('c3\xd7d4 \x96 caf\xe9 \x80\r\n', 'latin1')],
  ])('are read in %s', (_, bytes) => {
    expect(decodeText(bytes)).toBe(text);
  });

  it('are refused, with the cure, in UTF-16 without a mark', () => {
    const { status, stderr } = retrosolve(['annotate', 'tapatan', '-'], {
      input: Buffer.from('5 1', 'utf16le'),
    });
    expect([status, stderr]).toEqual([2, expect.stringContaining('Save it as UTF-8')]);
  });
});

it('reads PGN that was copied with the colour codes of a terminal', async () => {
  const [record] = readPgn(
    await loadGame('chess'),
    '\x1b[32mClub night\x1b[0m\n[White "Ann"]\n1. e4 *',
    'club.pgn',
  );
  expect(record).toMatchObject({ tags: { White: 'Ann' }, moves: [{ text: 'e4' }] });
  expect(record.error).toBeUndefined();
});

it('aligns columns of wide letters and combining accents', () => {
  const rows = ['将棋', 'e\u0301', 'abc'].map((name) => [name, '|']);
  expect(alignColumns(rows, '', '')).toEqual(['将棋|', 'e\u0301   |', 'abc |']);
});
