import { randomInt } from 'node:crypto';
import { extname, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { Random } from '../../analysis/random.ts';
import { MAX_SEED } from '../../core/arguments.ts';
import type { Game } from '../../core/game.ts';
import type { Player } from '../../core/value.ts';
import { readTextFile, statusOf } from '../../node/files.ts';
import { loadGame } from '../../node/load-game.ts';
import { formatOfFile } from '../../records/detect.ts';
import { MAX_RECORD_BYTES, type FileFormat, type GameRecord } from '../../records/record.ts';
import { writeRecord } from '../../records/write.ts';
import { decodeText } from '../../text/decode.ts';
import {
  numberBetween,
  parsed,
  seedNumber,
  textual,
  toggle,
  type CommandSpec,
  type FlagsOf,
} from '../command.ts';
import {
  LIMIT_FLAGS,
  MATERIAL_FLAG,
  nameWithMaterial,
  limitedName,
  SEARCH_FLAG,
  searchInstead,
  sideOf,
  solveOptionsOf,
  SOLVING_FLAGS,
} from '../flags.ts';
import { checkOutputFile, writeOutputFile } from '../destination.ts';
import { EFFORT_FLAGS } from '../effort-flags.ts';
import { print, printJson, showStatus } from '../output.ts';
import { variantTitle } from '../report.ts';
import { Dialogue, Match, type DialogueSetup } from './play/dialogue.ts';
import { searchOpponent, tableOpponent, type Opponent } from './play/opponents.ts';

/**
 * The record of a game in progress. It is written after every move, below whatever the file held before and in the
 * same format. A new file has the format that its extension names.
 */
class RecordFile<P> {
  readonly #game: Game<P>;
  readonly #format: FileFormat;
  readonly #path: string;
  readonly #earlier: string;

  constructor(game: Game<P>, path: string) {
    this.#game = game;
    this.#path = path;
    const text =
      checkOutputFile(path) && statusOf(path) ? readTextFile(path, MAX_RECORD_BYTES).trimEnd() : '';
    this.#earlier = text && `${text}\n\n`;
    const named = (['pgn', 'pdn', 'sgf'] as const).find(
      (format) => extname(path).toLowerCase() === `.${format}`,
    );
    const own = game.pgn ? 'pgn' : game.recordFormat?.name;
    const format = text ? formatOfFile(game, text, path) : named === own ? named : undefined;
    this.#format = format ?? 'list';
  }

  isAt(path: string): boolean {
    return resolve(path) === resolve(this.#path);
  }

  /** A game without moves is left out, but a file that cannot be written is found out even then. */
  save(record: GameRecord): Promise<void> {
    return writeOutputFile(this.#path, (write) =>
      write(this.#earlier + (record.moves.length > 0 ? writeRecord(this.#game, record, this.#format) : '')),
    );
  }
}

/** With `--json`, standard output is for the result alone. */
function terminal(
  json: boolean | undefined,
): Pick<DialogueSetup<unknown>, 'say' | 'ask'> & { close: () => void } {
  const output = json ? process.stderr : process.stdout;
  const keyboard = createInterface({ input: process.stdin, output, crlfDelay: Infinity });
  const lines = keyboard[Symbol.asyncIterator]();
  const say = json ? (...text: string[]): void => void output.write(`${text.join('\n')}\n`) : print;
  async function ask(prompt: string): Promise<string | undefined> {
    showStatus('');
    if (keyboard.terminal) {
      keyboard.setPrompt(prompt);
      keyboard.prompt();
    }
    const { done, value } = await lines.next();
    // Piped moves are shown as if typed, so that the output reads as a game.
    if (!keyboard.terminal && !done) say(prompt + decodeText(value));
    return done ? undefined : decodeText(value);
  }
  keyboard.on('SIGINT', () => process.kill(process.pid, 'SIGINT'));
  return { say, ask, close: () => keyboard.close() };
}

function keeper<P>(
  match: Match<P>,
  tags: Record<string, string>,
  first: string | undefined,
): DialogueSetup<P>['save'] {
  let file: RecordFile<P> | undefined;
  return async (path = file ? undefined : first) => {
    const target = path === undefined || file?.isAt(path) ? file : new RecordFile(match.game, path);
    await target?.save(match.record(tags));
    file = target;
  };
}

function humansOf<P>(game: Game<P>, side: string | undefined, first: Player): Player[] {
  if (side === undefined) return [first];
  return side.toLowerCase() === 'both' ? [0, 1] : [sideOf(game, side)];
}

/** Nobody wants to wait long for a move. */
const SEARCH_SECONDS = 3;

const FLAGS = {
  side: textual(
    '<name>',
    'the side that you play: its name, first, second or both (default: the side to move)',
  ),
  errorRate: parsed(
    '<p>',
    'how often the opponent plays at random, from 0 to 1 (default: 0)',
    numberBetween(0, 1),
  ),
  ...EFFORT_FLAGS,
  seed: parsed('<n>', "fixes the opponent's choices", seedNumber),
  hints: toggle('show the values of the best moves at every turn'),
  record: textual('<file>', 'add the game to this file, after every move'),
  searchTime: {
    ...SEARCH_FLAG.searchTime,
    about: `where no table fits, search so long for each move, or with 0 refuse (default: ${SEARCH_SECONDS})`,
  },
  ...MATERIAL_FLAG,
  ...LIMIT_FLAGS,
  ...SOLVING_FLAGS,
};

type PlayFlags = FlagsOf<typeof FLAGS>;

async function opponentFor(
  name: string,
  game: Game,
  start: unknown,
  flags: PlayFlags,
  random: Random,
): Promise<Opponent<unknown>> {
  const { level, playouts, searchTime, errorRate } = flags;
  if ((level ?? playouts) !== undefined) {
    const seconds = searchTime || undefined;
    const options = { ...solveOptionsOf(flags), timeLimit: seconds ?? SEARCH_SECONDS };
    return searchOpponent(name, options, { level, playouts, seconds }, random, errorRate);
  }
  return tableOpponent(game, start, solveOptionsOf(flags), random, errorRate).catch((error: unknown) => {
    const options = searchInstead(error, game, flags, SEARCH_SECONDS);
    return searchOpponent(name, options, { seconds: options.timeLimit }, random, errorRate);
  });
}

async function run(typed: string, words: string[], flags: PlayFlags): Promise<void> {
  const name = limitedName(nameWithMaterial(typed, flags), flags);
  const game = await loadGame(name);
  const match = new Match(game, words.length === 0 ? game.start : game.notation.parse(words.join(' ')));
  const humans = humansOf(game, flags.side, match.now.side);
  const names = game.players.map((side, player) => [
    side,
    humans.includes(player as Player) ? side : 'Retrosolve',
  ]);
  const save = keeper(match, { Variant: name, ...Object.fromEntries(names) }, flags.record);
  await save();
  const random = new Random(flags.seed ?? randomInt(MAX_SEED));
  const opponent = await opponentFor(name, game, match.now.position, flags, random);
  const { say, ask, close } = terminal(flags.json);
  const sides = humans.map((player) => game.players[player]).join(' and ');
  say(variantTitle(game), `You play ${sides}. Type a move, or "help".`);
  try {
    await new Dialogue({
      match,
      humans,
      opponent,
      hints: flags.hints ?? false,
      say,
      ask,
      save,
    }).run();
  } finally {
    close();
    await opponent.close?.();
  }
  const { moves, isOver, winner, now } = match;
  if (flags.json)
    printJson({
      moves,
      position: game.notation.format(now.position),
      over: isOver,
      winner: winner === undefined ? null : game.players[winner],
    });
}

export const command: CommandSpec = {
  usage: 'play <game> [position...]',
  description:
    'Play in the terminal, from the start or from a position, against a perfect opponent, one that slips, or one that searches where no table fits.',
  examples: [
    'play teeko:goals=58 --hints',
    'play tapatan --side second --error-rate 0.2 --record game.txt',
    'play hex:size=9 --level 4',
  ],
  flags: FLAGS,
  run,
};
