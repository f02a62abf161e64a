import { checkGame, DEFAULT_CHECKED_POSITIONS, type Aspect, type Check } from '../../analysis/check.ts';
import { loadGame } from '../../node/load-game.ts';
import { counted, quoted } from '../../text/words.ts';
import { alignColumns } from '../columns.ts';
import {
  parsed,
  seedNumber,
  textual,
  toggle,
  wholeNumber,
  type CommandSpec,
  type FlagsOf,
} from '../command.ts';
import { supervision } from '../flags.ts';
import { giveVerdict, styled } from '../output.ts';
import { report } from '../report.ts';

const CLAIMS: Record<Aspect, string> = {
  moves: 'they are always the same, and leave the position unchanged',
  key: 'positions with one key play alike',
  notation: 'positions and moves read back',
  diagram: 'pieces and moves lie on the board',
  symmetries: 'they form a group, and keep moves and endings',
  colours: 'exchanging them keeps moves and endings',
  score: 'banked points have no bearing on play',
  'un-moves': 'they are the moves, backward',
  index: 'it gives each position back, and moves follow the tiers',
};

function checkLines({ positions, complete, aspects, untestedTiers, faults }: Check): string[] {
  const rows = aspects.map((aspect) => {
    const fault = faults.find((found) => found.aspect === aspect);
    return fault
      ? [styled('red', 'FAULT'), aspect, `at ${quoted(fault.position)}: ${fault.reason}`]
      : [styled('green', 'ok'), aspect, styled('dim', CLAIMS[aspect])];
  });
  const scope = `${complete ? 'all' : 'a sample of'} ${counted(positions, 'position')}`;
  return [
    '',
    ...alignColumns(rows),
    '',
    faults.length === 0 ? `No fault in ${scope}.` : `${counted(faults.length, 'fault')} found.`,
    ...(untestedTiers.length > 0
      ? [`The index of ${counted(untestedTiers.length, 'tier')} is too large to test.`]
      : []),
  ];
}

const FLAGS = {
  positions: parsed('<n>', 'roughly the most positions to test', wholeNumber(10, 2_000_000), {
    default: DEFAULT_CHECKED_POSITIONS,
  }),
  seed: parsed('<n>', 'chooses the sample', seedNumber, { default: 1 }),
  threads: textual('<n>', '', { hidden: true }),
  save: toggle('', { hidden: true, negated: true }),
  tables: textual('<dir>', '', { hidden: true }),
};

type CheckFlags = FlagsOf<typeof FLAGS>;

async function run(name: string, { json, positions, seed }: CheckFlags): Promise<void> {
  const named = await loadGame(name);
  const game = named.quietLimit?.base ?? named;
  const check = await checkGame(game, { positions, seed, ...supervision() });
  giveVerdict(check.faults.length === 0);
  report(game, { json }, check, () => checkLines(check));
}

export const command: CommandSpec = {
  usage: 'check <game>',
  description: "Test a game's key, notation, symmetries, un-moves and index against its moves.",
  examples: ['check mine.ts', 'check l-game --positions 300000'],
  flags: FLAGS,
  run,
};
