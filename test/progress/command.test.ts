import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { retrosolve, retrosolveJson, scratchFolder } from '../command-line.ts';

/** From `w` the winner can finish at `end`, or go round through `l`. From `forced` it can only finish. */
const LOOP = 'digraph { w -> end; w -> l; l -> w; forced -> end; }';

function folderWithLoop() {
  const cwd = scratchFolder();
  writeFileSync(join(cwd, 'loop.dot'), LOOP);
  return { cwd, run: (args, input = '') => retrosolve(['progress', ...args], { cwd, input }) };
}

describe('retrosolve progress', () => {
  it('shows the exceptions and a loop', () => {
    const { cwd, run } = folderWithLoop();
    expect(JSON.parse(run(['stay-won', 'loop.dot', '--json', '--svg', 'a.svg']).stdout)).toMatchObject({
      won: 2,
      exceptions: 1,
      examples: [{ position: 'forced', value: 'win', plies: 1 }],
      loop: { position: 'w', moves: ['l', 'w'] },
    });
    expect(readFileSync(join(cwd, 'a.svg'), 'utf8')).toContain('>forced<');
  });

  it('computes chances, and draws both winners', () => {
    const svg = join(scratchFolder(), 'a.svg');
    const chances = retrosolveJson('progress', 'playouts', 'tic-tac-toe', '--exact', '--svg', svg);
    expect(chances).toMatchObject({ cap: 2000, extrapolated: null });
    expect(chances.finishChance).toBeCloseTo(1, 12);
    expect(readFileSync(svg, 'utf8')).toMatch(/Reads only outcomes.*Reads distances/);
  });

  it('writes a labelling that it replays', () => {
    const { cwd, run } = folderWithLoop();
    expect(run(['classes', 'loop.dot', '--out', 'a.tsv']).stdout).toContain('2 classes suffice');
    expect(readFileSync(join(cwd, 'a.tsv'), 'utf8')).toBe('end\t0\nl\t1\n');
    expect(run(['classes', 'loop.dot', '--check', 'a.tsv'])).toMatchObject({ status: 0, stderr: '' });
  });

  it('ends with status 1 at a cycle', () => {
    const { status, stdout } = folderWithLoop().run(
      ['classes', 'loop.dot', '--check', '-', '--json'],
      'end\t0\nl\t0',
    );
    expect(status).toBe(1);
    expect(JSON.parse(stdout)).toMatchObject({
      wins: false,
      cycle: { position: 'w', moves: ['l', 'w'], labels: [0, null] },
    });
  });

  it('keeps the file of --out when it fails, and never writes over the game', () => {
    const { cwd, run } = folderWithLoop();
    writeFileSync(join(cwd, 'a.tsv'), 'old');
    expect(run(['classes', 'loop.dot', '--side', 'first', '--out', 'a.tsv']).status).toBe(2);
    expect(run(['classes', 'loop.dot', '--out', 'loop.dot']).stderr).toContain('would replace the input');
    expect(readdirSync(cwd).map((name) => readFileSync(join(cwd, name), 'utf8'))).toEqual(['old', LOOP]);
  });

  it.each([
    ['freedom chess:KBK', 'no position where a player is to move and wins'],
    ['stay-won chess:KRK --side black', 'no position where Black is to move and wins'],
    ['playouts chess:KRK --side red', 'it takes White or Black'],
    ['freedom chess:KBNK --max-memory 300M', 'move graph of Chess is too large'],
    ['classes chess:KRK --time-limit 1000 --out absent/a.tsv', 'its folder does not exist'],
    ['classes tapatan --check absent.tsv', 'absent.tsv: there is no such file'],
  ])('refuses %s', (args, message) => {
    const { status, stdout, stderr } = retrosolve(['progress', ...args.split(' ')]);
    expect(stderr).toContain(message);
    expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  });
});
