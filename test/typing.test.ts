import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, it } from 'vitest';
import { COMMAND, retrosolve, retrosolveJson, scratchFolder } from './command-line.ts';

describe('a command line as people type it', () => {
  it.each([
    ['solve tapatan ban=centre', 'as in GAME:ban=centre.'],
    ['tables remove tapatan', 'Did you mean "--remove"?'],
    ['solve tapatan twice', '"twice" is an argument too many'],
    ['solve nim:heaps=3,5,6', 'a list is joined with +.'],
    ['find tapatan --value won', 'Did you mean "win"?'],
  ])('%s is told what to write', (typed, advice) =>
    expect(retrosolve(typed.split(' '))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(advice),
    }),
  );

  it.each(['sweep --help', 'games'])('ends %s quietly when the reader has gone', async (typed) => {
    const child = spawn(process.execPath, [COMMAND, ...typed.split(' ')]);
    child.stdout.destroy();
    const [complaint, [status]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    expect({ status, complaint }).toEqual({ status: 0, complaint: '' });
  });

  it("takes a flag's words in any letter case", () => {
    expect(retrosolveJson('find', 'notakto', '--value', 'Win', '--limit', '1').positions[0].value).toBe(
      'win',
    );
  });

  it('is warned when an extension names no format', () => {
    const { status, stderr } = retrosolve(['sweep', 'tapatan', '--out', join(scratchFolder(), 'all.xlsx')]);
    expect(status).toBe(0);
    expect(stderr).toContain('the extension names no format');
  });

  it('hears of a file that cannot be written before the sweep prints anything', () => {
    const svg = join(scratchFolder(), 'absent', 'all.svg');
    expect(retrosolve(['sweep', 'tapatan', '--svg', svg])).toMatchObject({ status: 2, stdout: '' });
  });

  it("is told that a word processor's file is not text", () => {
    const file = join(scratchFolder(), 'game.txt');
    writeFileSync(file, '{\\rtf1\\ansi 5 1 9}');
    expect(retrosolve(['annotate', 'tapatan', file]).stderr).toContain('Save it as plain text');
  });
});
