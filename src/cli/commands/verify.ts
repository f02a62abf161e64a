import type { Verification, VerifiedTier } from '../../analysis/verify/verify.ts';
import { splitGameName } from '../../core/definition.ts';
import { readInput } from '../../node/files.ts';
import { loadGame } from '../../node/load-game.ts';
import { tableDirectory } from '../../node/machine.ts';
import { verify } from '../../node/verify.ts';
import { counted } from '../../text/words.ts';
import {
  parsed,
  seedNumber,
  textual,
  toggle,
  wholeNumber,
  type CommandSpec,
  type FlagsOf,
} from '../command.ts';
import {
  LIMIT_FLAGS,
  MATERIAL_FLAG,
  nameWithMaterial,
  limitedName,
  RESOURCE_FLAGS,
  supervision,
} from '../flags.ts';
import { giveVerdict, print, printJson, styled } from '../output.ts';
import { report } from '../report.ts';

const FLAGS = {
  sample: parsed('<n>', 'derive only this many values of each tier, drawn at random', wholeNumber(0)),
  seed: parsed('<n>', 'the seed of the sample (default: 0)', seedNumber, { needs: ['sample'] }),
  certificate: textual('<file>', 'check this strategy, as "prove" writes it, and no table', {
    ignores: ['sample'],
  }),
  ...MATERIAL_FLAG,
  ...LIMIT_FLAGS,
  ...RESOURCE_FLAGS,
  save: toggle('', { hidden: true, negated: true }),
};

type VerifyFlags = FlagsOf<typeof FLAGS>;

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

const MAX_CERTIFICATE_BYTES = 500 * 2 ** 20;

async function verifyCertificate(name: string, path: string, flags: VerifyFlags): Promise<void> {
  const [{ checkCertificate }, { describeVerdict }] = await Promise.all([
    import('../../search/certificate.ts'),
    import('../../search/proof.ts'),
  ]);
  const [game, { text, file }] = [await loadGame(name), await readInput(path, MAX_CERTIFICATE_BYTES)];
  const check = await checkCertificate(game, text, { file, ...supervision() });
  const claim = `${describeVerdict(game, { value: check.value, plies: null, margin: check.margin }, game.turn?.(game.notation.parse(check.position)))} from ${check.position}`;
  giveVerdict(check.sound);
  report(game, flags, check, () => [
    check.sound
      ? `${styled('green', 'Sound')}: ${claim}. The strategy held in all ${counted(check.positions, 'position')}.`
      : `${styled('red', 'Not sound')}: the certificate claims "${claim}", but ${check.fault}.`,
  ]);
}

async function run(typed: string, flags: VerifyFlags): Promise<void> {
  const name = limitedName(nameWithMaterial(typed, flags), flags);
  if (flags.certificate !== undefined) return verifyCertificate(name, flags.certificate, flags);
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
  giveVerdict(verification.sound);
  if (flags.json) printJson(verification);
  else print(...reportLines(name, verification, flags));
}

export const command: CommandSpec = {
  usage: 'verify <game>',
  description:
    'Test every checksum of a stored table, and derive each value again from its moves. Nothing is changed.',
  examples: [
    'verify teeko',
    'verify chess:KRPvKR --sample 100000',
    'verify domineering --certificate proof.txt',
  ],
  flags: FLAGS,
  run,
};
