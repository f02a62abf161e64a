// Times whole processes side by side: our solve, the general engine, and any peers. It needs GNU time.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const USAGE = `npm run bench -- [GAME...] [--peer 'SHELL COMMAND']... [--runs 3] [--threads 1] [--save] [--no-general]

The contestants take turns, each run in a new empty folder, so give a peer by its full path. The figures are
medians, and the ratios are to our solve in the same round. GAME is teeko by default.`;

const COMMAND = fileURLToPath(new URL('../dist/cli/retrosolve.cjs', import.meta.url));
const TIME = process.platform === 'darwin' ? 'gtime' : 'time';
const FIGURES = { cpu: ['CPU s', 2], wall: ['Wall s', 2], memory: ['Peak MiB', 0] };

function fail(message) {
  process.stderr.write(`${message}\n`);
  process.exit(2);
}

function readArguments() {
  const options = {
    peer: { type: 'string', multiple: true, default: [] },
    runs: { type: 'string', default: '3' },
    threads: { type: 'string', default: '1' },
    save: { type: 'boolean' },
    'no-general': { type: 'boolean' },
  };
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    if (!/^[1-9]\d*$/.test(values.runs)) throw new Error('--runs takes a whole number.');
    return { ...values, games: positionals.length > 0 ? positionals : ['teeko'] };
  } catch (error) {
    return fail(`${error.message}\n\n${USAGE}`);
  }
}

function measure({ name, command }) {
  const folder = mkdtempSync(join(tmpdir(), 'retrosolve-bench-'));
  const report = join(folder, '.time');
  const { error, status, stderr } = spawnSync(TIME, ['-o', report, '-f', '%U %S %e %M', ...command], {
    cwd: folder,
    env: { ...process.env, RETROSOLVE_TABLES: folder },
    stdio: ['ignore', 'ignore', 'pipe'],
    maxBuffer: 2 ** 28,
  });
  const text = status === 0 ? readFileSync(report, 'utf8') : '';
  rmSync(folder, { recursive: true });
  if (error) fail(`GNU time could not be run as "${TIME}": ${error.message}`);
  if (status !== 0) fail(`${name} ended with status ${status}.\n${String(stderr).slice(-2000)}`);
  const [user, system, wall, kibibytes] = text.split(' ').map(Number);
  return { cpu: user + system, wall, memory: kibibytes / 1024 };
}

function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function compare(game, { peer, runs, threads, save, 'no-general': skipsGeneral }) {
  const named = /\.\w+(:|$)/.test(game) ? resolve(process.env.INIT_CWD ?? '.', game) : game;
  const solve = [
    process.execPath,
    COMMAND,
    'solve',
    named,
    '--threads',
    threads,
    ...(save ? [] : ['--no-save']),
  ];
  const contestants = [
    { name: 'retrosolve', command: solve },
    ...(skipsGeneral ? [] : [{ name: 'general engine', command: [...solve, '--engine', 'general'] }]),
    ...peer.map((line, i) => ({ name: `peer ${i + 1}`, command: ['sh', '-c', line] })),
  ];
  const rounds = Array.from({ length: Number(runs) }, () => contestants.map(measure));
  const rows = contestants.map(({ name }, i) => [
    name,
    ...Object.entries(FIGURES).flatMap(([figure, [, digits]]) => [
      median(rounds.map((round) => round[i][figure])).toFixed(digits),
      `${median(rounds.map((round) => round[i][figure] / round[0][figure])).toFixed(1)}×`,
    ]),
  ]);
  const table = [[game, ...Object.values(FIGURES).flatMap(([title]) => [title, 'ratio'])], ...rows];
  const width = Math.max(...table.map(([name]) => name.length));
  return table.map(
    ([name, ...cells]) => name.padEnd(width) + cells.map((cell) => cell.padStart(10)).join(''),
  );
}

const { games, ...settings } = readArguments();
const print = (...lines) => process.stdout.write(`${lines.join('\n')}\n`);
print(
  `${cpus()[0].model}, Node ${process.version}, --threads ${settings.threads}, median of ${settings.runs}`,
);
print(...settings.peer.map((line, i) => `peer ${i + 1}: ${line}`));
for (const game of games) print(...compare(game, settings), '');
