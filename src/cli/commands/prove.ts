import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { refuseQuietLimit } from '../../core/quiet-limit.ts';
import { loadGame } from '../../node/load-game.ts';
import type { ProvedValue, Prover } from '../../search/prover.ts';
import { counted } from '../../text/words.ts';
import { keyedBoardLines } from '../board-text.ts';
import { numberBetween, parsed, textual, toggle, type CommandSpec, type FlagsOf } from '../command.ts';
import { LIMIT_FLAGS, limitedName, solveOptionsOf, SOLVING_FLAGS, supervision } from '../flags.ts';
import { checkOutputs, saveLines } from '../output-file.ts';
import { printWarning, styled } from '../output.ts';
import { answerEachLine } from '../position-lines.ts';
import { report, reportIfStopped } from '../report.ts';
import { searching, verdictText } from '../searching.ts';
import { deadlineOf } from '../supervision.ts';

const FLAGS = {
  outcome: toggle('only who wins, which is quicker'),
  timeLimit: parsed('<seconds>', 'give up after so long, and say what is established', numberBetween(0, 1e9)),
  certificate: textual('<file>', 'write the winning or drawing strategy, for "verify --certificate"'),
  ...LIMIT_FLAGS,
  ...SOLVING_FLAGS,
};

type ProveFlags = FlagsOf<typeof FLAGS>;

function toJson<P>(game: Game<P>, position: P, proof: ProvedValue<P>): object {
  return { ...proof, position: game.notation.format(position) };
}

function toLines<P>(game: Game<P>, position: P, proof: ProvedValue<P>): string[] {
  const side = game.turn?.(position);
  const { value, move, nodes, established } = proof;
  const verdict = `${verdictText(game, proof, side)}.`;
  const board = ['', ...keyedBoardLines(game, position), ''];
  if (game.moves(position).length === 0)
    return [...board, `The game is over: ${game.ending(position).reason}. ${verdict}`];
  const role =
    proof.margin !== undefined
      ? 'A best move'
      : value === 'loss'
        ? proof.plies === null
          ? 'A move'
          : 'A longest defence'
        : established || proof.plies === null
          ? 'A move that achieves it'
          : 'A best move';
  return [
    ...board,
    side === undefined ? verdict : `${game.players[side]} to move. ${verdict}`,
    ...(move === null ? [] : [`${role} is ${styled('bold', move)}.`]),
    styled(
      'dim',
      nodes === 0 ? 'That took no search.' : `The search looked at ${counted(nodes, 'position')}.`,
    ),
  ];
}

async function proveOne<P>(prover: Prover<P>, position: P, flags: ProveFlags): Promise<void> {
  const { game } = prover;
  const proof = await prover.prove(position, flags);
  report(game, flags, toJson(game, position, proof), () => toLines(game, position, proof));
  if (flags.certificate === undefined) return;
  if (proof.value === null) return printWarning(`nothing is proved, so ${flags.certificate} is not written.`);
  const { certify } = await import('../../search/certify.ts');
  const lines = await certify(prover, position, proof.value, supervision());
  await saveLines(
    flags.certificate,
    lines.map((line) => `${line}\n`),
  );
}

async function run(name: string, words: string[], flags: ProveFlags): Promise<void> {
  const game = await loadGame(limitedName(name, flags));
  const text = words.join(' ');
  if (text === '-' && flags.certificate)
    throw new InputError('bad-argument', '--certificate is for one position, so it does not go with "-".');
  if (flags.certificate) refuseQuietLimit(game, 'certificates');
  checkOutputs(name, flags.certificate);
  const options = { ...solveOptionsOf(flags), deadline: deadlineOf(flags.timeLimit) };
  if (text === '-') {
    const answer = async (prover: Prover<unknown>, position: unknown): Promise<object> =>
      toJson(game, position, await prover.prove(position, flags));
    return searching(game, options, (prover) => answerEachLine(game, (position) => answer(prover, position)));
  }
  const position = words.length === 0 ? game.start : game.notation.parse(text);
  reportIfStopped(
    game,
    flags,
    toJson(game, position, { value: null, plies: null, move: null, nodes: 0 }),
    () => ['Unknown.'],
  );
  await searching(game, options, (prover) => proveOne(prover, position, flags));
}

export const command: CommandSpec = {
  usage: 'prove <game> [position...]',
  description:
    'Find the value of a position (by default the start) and a best move by exact search, without a table. With "-", read positions from standard input and print JSON lines.',
  examples: [
    'prove connect-four:width=7,height=6 44444433335',
    'prove hex:size=5 --outcome',
    'prove domineering --certificate proof.txt',
  ],
  flags: FLAGS,
  run,
};
