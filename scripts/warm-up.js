// Runs the commonest commands on small games, and saves the bytecode that V8 has compiled for them.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BYTECODE, launch } from '../dist/cli/launch.cjs';

const COMMANDS = [
  'solve teeko:size=4 --json',
  'probe teeko:size=4',
  'solve impartial-tak --no-save',
  'stats tic-tac-toe',
];

const { main, script } = launch();
const tables = mkdtempSync(join(tmpdir(), 'retrosolve-'));
for (const command of COMMANDS) await main([...command.split(' '), '--threads', '1', '--tables', tables]);
rmSync(tables, { recursive: true });
writeFileSync(BYTECODE, script.createCachedData());
