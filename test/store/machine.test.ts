import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { readProcessLimits } from '../../src/node/process-limits.ts';
import { COMMAND, retrosolve, scratchFolder } from '../command-line.ts';

const GIB = 2 ** 30;
const limitsOf = (files) => readProcessLimits((path) => files[path] ?? '');

describe('the limits of a process', () => {
  it('are the least of all enclosing groups, in version 2', () => {
    const files = {
      '/proc/self/cgroup': '0::/slurm/job_7/step_0\n',
      '/proc/self/mountinfo':
        '30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n',
      '/sys/fs/cgroup/slurm/memory.max': `${8 * GIB}\n`,
      '/sys/fs/cgroup/slurm/cpu.max': '250000 100000\n',
      '/sys/fs/cgroup/slurm/job_7/memory.max': `${2 * GIB}\n`,
      '/sys/fs/cgroup/slurm/job_7/step_0/memory.max': 'max\n',
      '/sys/fs/cgroup/slurm/job_7/step_0/cpu.max': 'max 100000\n',
      '/sys/fs/cgroup/slurm/job_8/memory.max': `${GIB}\n`,
    };
    expect(limitsOf(files)).toEqual({ bytes: 2 * GIB, processors: 3, addressSpace: Infinity });
    expect(limitsOf({ ...files, '/sys/fs/cgroup/slurm/memory.high': `${GIB}\n` }).bytes).toBe(GIB);
  });

  it('are the same in version 1, where a container sees only its own part of each hierarchy', () => {
    const files = {
      '/proc/self/cgroup': '5:cpuset:/\n4:memory:/box/job/step\n2:cpu,cpuacct:/box/job\n0::/\n',
      '/proc/self/mountinfo': [
        '31 30 0:27 /box /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory',
        '32 30 0:28 /box /sys/fs/cgroup/cpu,cpuacct rw - cgroup cgroup rw,cpu,cpuacct',
        '33 30 0:29 / /sys/fs/cgroup/cpuset rw - cgroup cgroup rw,cpuset',
      ].join('\n'),
      '/sys/fs/cgroup/memory/job/memory.limit_in_bytes': `${3 * GIB}\n`,
      '/sys/fs/cgroup/memory/job/step/memory.limit_in_bytes': '9223372036854771712\n',
      '/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us': '50000\n',
      '/sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us': '100000\n',
      '/sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us': '-1\n',
      '/sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us': '100000\n',
    };
    expect(limitsOf(files)).toMatchObject({ bytes: 3 * GIB, processors: 1 });
    const inherited = { '/sys/fs/cgroup/memory/memory.stat': `cache 0\nhierarchical_memory_limit ${GIB}\n` };
    expect(limitsOf({ ...files, ...inherited }).bytes).toBe(GIB);
  });

  it('are none on a system without these files', () => {
    expect(limitsOf({})).toEqual({ bytes: Infinity, processors: Infinity, addressSpace: Infinity });
  });
});

describe('on an unusual machine', () => {
  it.each([
    ['solve', 'tapatan'],
    ['solve', 'hexapawn'],
    ['prove', 'hex:size=4'],
  ])('%s %s runs on 384 processors', (...args) => {
    const preload = join(scratchFolder(), 'cores.cjs');
    writeFileSync(preload, `require('node:os').availableParallelism = () => 384;`);
    const { status, stderr } = retrosolve([...args, '--no-save', '--max-memory', '64G'], {
      env: { NODE_OPTIONS: `--require ${preload}` },
    });
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  });

  it('a search takes the most threads that can be asked for', () => {
    const args = ['prove', 'hex:size=4', '--no-save', '--threads', '256', '--max-memory', '64G'];
    expect(retrosolve(args).stdout).toContain('Red wins');
  });

  it.runIf(process.platform === 'linux')(
    'a limit on addresses is named as the cause, with a remedy that works',
    () => {
      const limited = (NODE_OPTIONS) =>
        spawnSync(
          'sh',
          [
            '-c',
            'ulimit -v 8000000 && exec "$@"',
            'sh',
            process.execPath,
            COMMAND,
            'solve',
            'tapatan',
            '--tables',
            scratchFolder(),
          ],
          {
            encoding: 'utf8',
            env: { ...process.env, NODE_OPTIONS },
          },
        );
      const { stderr } = limited('');
      expect(stderr).toContain('only 7.6 GiB of addresses (ulimit -v)');
      expect(limited(/NODE_OPTIONS=(\S+)\./.exec(stderr)[1]).stdout).toContain('White wins in 9 plies');
    },
  );
});
