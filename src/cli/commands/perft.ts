import { MAX_PERFT_DEPTH, perft } from '../../analysis/perft.ts';
import { loadGame } from '../../node/load-game.ts';
import { counted, formatCount } from '../../text/words.ts';
import { alignColumns } from '../columns.ts';
import { parsed, toggle, wholeNumber, type CommandSpec, type FlagsOf } from '../command.ts';
import { supervision } from '../flags.ts';
import { report } from '../report.ts';

const FLAGS = {
  depth: parsed('<plies>', 'the length of the lines', wholeNumber(0, MAX_PERFT_DEPTH), { required: true }),
  divide: toggle('give the count for each first move too'),
  plain: toggle('use the interpreter, and no compiled code'),
};

async function run(name: string, words: string[], flags: FlagsOf<typeof FLAGS>): Promise<void> {
  const { depth, divide, plain } = flags;
  const game = await loadGame(name);
  const position = words.length === 0 ? game.start : game.notation.parse(words.join(' '));
  const { nodes, moves } = await perft(game, depth, position, {
    ...supervision(),
    engine: plain ? 'general' : undefined,
  });
  const counts = moves.map((one) => ({ move: one.move, nodes: one.nodes }));
  report(
    game,
    flags,
    { position: game.notation.format(position), depth, nodes, ...(divide && { moves: counts }) },
    () => [
      ...(divide
        ? alignColumns(
            counts.map((one) => [`  ${one.move}`, formatCount(one.nodes)]),
            'lr',
          )
        : []),
      `${counted(nodes, 'line')} of play of ${counted(depth, 'ply')}.`,
    ],
  );
}

export const command: CommandSpec = {
  usage: 'perft <game> [position...]',
  description:
    'Count the lines of play of a given length from a position (by default the start), to test rules against published counts. Moves to the same position count once.',
  examples: ['perft checkers:width=8,height=8,rows=3 --depth 8', 'perft dobutsu --depth 5 --divide'],
  flags: FLAGS,
  run,
};
