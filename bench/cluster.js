// Times a job on one worker and on two, each with one thread, on this machine. It needs two idle cores.
//   node bench/cluster.js [solve GAME | sweep GAME --over ...]
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { freePort, serverArguments, TEMPORAL } from '../scripts/temporal.js';

const USUAL_JOB = 'sweep teeko:size=6 --over goals=44,58 --over moves';
const COMMAND = fileURLToPath(new URL('../dist/cli/retrosolve.cjs', import.meta.url));

/** Resolves once the program has printed the sign that it is ready. */
function start(started, program, args, sign) {
  const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  started.push(child);
  return new Promise((resolve, reject) => {
    child.stdout.on('data', (text) => text.includes(sign) && resolve());
    child.on('error', reject).on('exit', () => reject(new Error(`${program} ${args.join(' ')} has ended`)));
  });
}

/** From the client's start to its answer, with a new server and an empty table directory. */
async function measure(job, workers) {
  const [started, port] = [[], await freePort()];
  const tables = mkdtempSync(join(tmpdir(), 'retrosolve-bench-'));
  const flags = ['--cluster', `127.0.0.1:${port}`, '--tables', tables];
  try {
    await start(started, TEMPORAL, serverArguments(port), `:${port}`);
    for (let count = 0; count < workers; count++)
      await start(started, process.execPath, [COMMAND, 'worker', ...flags, '--threads', '1'], 'Listening');
    const begun = performance.now();
    const client = spawn(process.execPath, [COMMAND, ...job, ...flags], {
      stdio: ['ignore', 'ignore', 'inherit'],
    });
    const [status] = await once(client, 'exit');
    const seconds = (performance.now() - begun) / 1000;
    if (status !== 0) throw new Error(`the job ended with status ${status}`);
    console.log(`${workers === 1 ? 'One worker: ' : 'Two workers:'} ${seconds.toFixed(1)} s`);
    const listing = JSON.parse(
      execFileSync(process.execPath, [COMMAND, 'tables', '--tables', tables, '--json']),
    );
    return { seconds, digests: listing.tables.map(({ digest }) => digest).join(' ') };
  } finally {
    for (const child of started) child.kill('SIGKILL');
    rmSync(tables, { recursive: true });
  }
}

if (!TEMPORAL) throw new Error('The `temporal` command is not installed: see .ci/run.');
const job = process.argv.length > 2 ? process.argv.slice(2) : USUAL_JOB.split(' ');
console.log(`retrosolve ${job.join(' ')}`);
const [one, two] = [await measure(job, 1), await measure(job, 2)];
if (one.digests !== two.digests) throw new Error('the two runs gave different tables');
console.log(`Two are ${(one.seconds / two.seconds).toFixed(2)} times as fast, and give the same digests.`);
