import { Option, type Command } from 'commander';
import { checkGame, DEFAULT_CHECKED_POSITIONS, type Aspect, type Check } from '../../analysis/check.ts';
import { loadGame } from '../../node/load-game.ts';
import { counted, quoted } from '../../text/words.ts';
import { alignColumns } from '../columns.ts';
import { addCommand, seedNumber, supervision, wholeNumber, type JsonFlag } from '../flags.ts';
import { EXIT, styled } from '../output.ts';
import { report } from '../report.ts';

interface CheckFlags extends JsonFlag {
  readonly positions: number;
  readonly seed: number;
}

const CLAIMS: Record<Aspect, string> = {
  moves: 'they are always the same, and leave the position unchanged',
  key: 'positions with one key play alike',
  notation: 'positions and moves read back',
  diagram: 'pieces and moves lie on the board',
  symmetries: 'they form a group, and keep moves and endings',
  colours: 'exchanging them keeps moves and endings',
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

async function run(name: string, { json, positions, seed }: CheckFlags): Promise<void> {
  const game = await loadGame(name);
  const check = await checkGame(game, { positions, seed, ...supervision() });
  if (check.faults.length > 0) process.exitCode = EXIT.fault;
  report(game, { json }, check, () => checkLines(check));
}

export function register(program: Command): void {
  addCommand(
    program,
    'check <game>',
    "Test a game's key, notation, symmetries, un-moves and index against its moves.",
    'check mine.ts',
    'check l-game --positions 300000',
  )
    .option(
      '--positions <n>',
      'roughly the most positions to test',
      wholeNumber(10, 2_000_000),
      DEFAULT_CHECKED_POSITIONS,
    )
    .option('--seed <n>', 'chooses the sample', seedNumber, 1)
    // Scripts give these to every command that searches. This one uses one thread and stores nothing.
    .addOption(new Option('--threads <n>').hideHelp())
    .addOption(new Option('--no-save').hideHelp())
    .addOption(new Option('--tables <dir>').hideHelp())
    .action(run);
}
