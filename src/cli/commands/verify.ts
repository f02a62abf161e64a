import { Option, type Command } from 'commander';
import type { Verification, VerifiedTier } from '../../analysis/verify/verify.ts';
import { splitGameName } from '../../core/definition.ts';
import { tableDirectory } from '../../node/machine.ts';
import { verify } from '../../node/verify.ts';
import { counted } from '../../text/words.ts';
import {
  addCommand,
  addResourceFlags,
  seedNumber,
  supervision,
  wholeNumber,
  type SolvingFlags,
} from '../flags.ts';
import { EXIT, print, printJson, styled } from '../output.ts';

interface VerifyFlags extends SolvingFlags {
  readonly sample?: number;
  readonly seed?: number;
}

function reportLines(
  name: string,
  { sound, sampled, checked, faults, tiers }: Verification,
  flags: VerifyFlags,
): string[] {
  const count = (state: VerifiedTier['state']): number => tiers.filter((tier) => tier.state === state).length;
  if (!sound && faults.length === 0)
    return [`Nothing is stored for ${name} in ${tableDirectory(flags.tables)}.`];
  const values = `${sampled ? 'a sample of ' : ''}${counted(checked, 'value')}`;
  const notes = [
    count('unchecked') > 0 &&
      `Sound checksums, but values that rest on a faulty tier: ${counted(count('unchecked'), 'tier')}.`,
    count('unsolved') > 0 && `Not solved yet: ${counted(count('unsolved'), 'tier')}.`,
  ].filter((note) => note !== false);
  if (sound) {
    const work = `the checksums of ${counted(count('sound'), 'tier')} hold, and ${values} agreed with the moves`;
    return [`${styled('green', 'Sound')}: ${work}.`, ...notes];
  }
  const remedy = faults.some(({ code }) => code === 'wrong-value')
    ? `"retrosolve tables --remove ${splitGameName(name).name}" removes the table, and the variants that may share it`
    : `"retrosolve solve ${name}" mends the table`;
  return [
    ...faults.map(({ message }) => message),
    ...notes,
    `${styled('red', counted(faults.length, 'fault'))}. ${remedy}.`,
  ];
}

async function run(name: string, flags: VerifyFlags): Promise<void> {
  const { sample, seed, tables, threads, maxMemory, maxPositions } = flags;
  const verification = await verify(name, {
    sample,
    seed,
    tables,
    threads,
    maxMemory,
    maxPositions,
    ...supervision(),
  });
  if (!verification.sound) process.exitCode = EXIT.fault;
  if (flags.json) printJson(verification);
  else print(...reportLines(name, verification, flags));
}

export function register(program: Command): void {
  const command = addCommand(
    program,
    'verify <game>',
    'Test every checksum of a stored table, and derive each value again from its moves. Nothing is changed.',
    'verify teeko',
    'verify chess:KRPvKR --sample 100000',
  );
  command
    .option('--sample <n>', 'derive only this many values of each tier, drawn at random', wholeNumber(0))
    .option('--seed <n>', 'the seed of the sample (default: 0)', seedNumber);
  // Scripts pass --no-save to every command.
  addResourceFlags(command).addOption(new Option('--no-save').hideHelp()).action(run);
}
