// The memory and the processors that Linux allows this process. A limit on any enclosing control group binds it too,
// and that is where a batch system such as Slurm puts its own. Node looks only at the innermost group.
import { existsSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';

/** Infinity where there is no limit. */
export interface ProcessLimits {
  readonly bytes: number;
  readonly processors: number;
  /** As `ulimit -v` sets it, in bytes. */
  readonly addressSpace: number;
}

/** The text of a file, which is empty if there is none. */
type Read = (path: string) => string;

function readIfPresent(path: string): string {
  try {
    return existsSync(path) ? readFileSync(path, 'utf8') : '';
  } catch {
    // A sandbox may list a file that it does not let anyone read.
    return '';
  }
}

/** "max", "unlimited", -1 and no text at all mean that there is no limit. */
function limitIn(text = ''): number {
  return Number(text) > 0 ? Number(text) : Infinity;
}

function processorsOf(quota: string, period: string): number {
  return limitIn(quota) === Infinity ? Infinity : Math.ceil(Number(quota) / Number(period));
}

/** A line of mountinfo, which begins `ID PARENT DEVICE ROOT POINT` and ends `- TYPE SOURCE OPTIONS`. */
const CGROUP_MOUNT = /^\S+ \S+ \S+ (\S+) (\S+) .* - cgroup(2?) \S+ (\S+)$/gm;

/** The directories of the process's own groups and of all above them, in every hierarchy that can limit it. */
function groupDirectories(read: Read): string[] {
  // A line is `NUMBER:CONTROLLERS:PATH`. Version 2 has one hierarchy, and names no controllers.
  const groups = [...read('/proc/self/cgroup').matchAll(/^\d+:(.*?):(.*)$/gm)];
  const directories: string[] = [];
  for (const [, root, point, isVersion2, options] of read('/proc/self/mountinfo').matchAll(CGROUP_MOUNT)) {
    const controller = isVersion2
      ? ''
      : options.split(',').find((name) => name === 'memory' || name === 'cpu');
    const path = groups.find(([, names]) => names.split(',').some((name) => name === controller))?.[2];
    if (path === undefined) continue;
    const steps = posix.relative(root, path).split('/').filter(Boolean);
    if (steps[0] === '..') continue;
    for (let depth = 0; depth <= steps.length; depth++)
      directories.push(posix.join(point, ...steps.slice(0, depth)));
  }
  return directories;
}

export function readProcessLimits(read: Read = readIfPresent): ProcessLimits {
  const ulimits = read('/proc/self/limits');
  const addressSpace = limitIn(/^Max address space +(\S+)/m.exec(ulimits)?.[1]);
  let bytes = Math.min(addressSpace, limitIn(/^Max data size +(\S+)/m.exec(ulimits)?.[1]));
  let processors = Infinity;
  for (const directory of groupDirectories(read)) {
    const file = (name: string): string => read(`${directory}/${name}`);
    // Version 1 also tells the limit of the groups that lie above what is mounted.
    const inherited = /^hierarchical_memory_limit (\d+)/m.exec(file('memory.stat'))?.[1];
    bytes = Math.min(
      bytes,
      ...[file('memory.max'), file('memory.high'), file('memory.limit_in_bytes'), inherited].map((text) =>
        limitIn(text),
      ),
    );
    const [quota, period] = file('cpu.max').split(' ');
    processors = Math.min(
      processors,
      processorsOf(quota, period),
      processorsOf(file('cpu.cfs_quota_us'), file('cpu.cfs_period_us')),
    );
  }
  return { bytes, processors, addressSpace };
}

let limits: ProcessLimits | undefined;

/** The limits of this process. They are read on the first call and then cached. */
export function processLimits(): ProcessLimits {
  return (limits ??= readProcessLimits());
}
