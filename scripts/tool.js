import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Runs a command of an installed package. Its output goes to standard error: `npm pack --json` owns the other. */
export function runTool(packageName, command, args) {
  const folder = join('node_modules', packageName);
  const { bin } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  execFileSync(process.execPath, [join(folder, bin[command]), ...args], { stdio: ['ignore', 2, 2] });
}
