import { InputError } from '../../../core/errors.ts';
import { chooserAt, sideAfter, type Game } from '../../../core/game.ts';
import { winnerFrom, type Player } from '../../../core/value.ts';
import type { GameRecord } from '../../../records/record.ts';
import { clause } from '../../../text/words.ts';
import { keyedBoardLines } from '../../board-text.ts';
import { alignColumns } from '../../columns.ts';
import { styled } from '../../output.ts';
import type { Opponent } from './opponents.ts';

interface MatchState<P> {
  readonly position: P;
  /** The player to move. */
  readonly side: Player;
}

/** A game in progress. */
export class Match<P> {
  readonly game: Game<P>;
  readonly #moments: MatchState<P>[];

  constructor(game: Game<P>, start: P) {
    this.game = game;
    this.#moments = [{ position: start, side: game.turn?.(start) ?? 0 }];
  }

  get now(): MatchState<P> {
    return this.#moments.at(-1)!;
  }

  get isOver(): boolean {
    return this.game.moves(this.now.position).length === 0;
  }

  get moves(): string[] {
    return this.#moments
      .slice(1)
      .map(({ position }, ply) => this.game.notation.formatMove(this.#moments[ply].position, position));
  }

  /** Undefined for a draw, and while the game goes on. */
  get winner(): Player | undefined {
    const { position, side } = this.now;
    return this.isOver ? winnerFrom(this.game.ending(position).outcome, side) : undefined;
  }

  chooser({ position, side } = this.now): Player {
    return chooserAt(this.game, position, side);
  }

  play(position: P): void {
    this.#moments.push({ position, side: sideAfter(this.game, this.now.side, position) });
  }

  /** Goes back to the last choice that one of these players made. False if they have made none. */
  undo(players: readonly Player[]): boolean {
    const ply = this.#moments.slice(0, -1).findLastIndex((moment) => players.includes(this.chooser(moment)));
    if (ply >= 0) this.#moments.length = ply + 1;
    return ply >= 0;
  }

  record(tags: GameRecord['tags']): GameRecord {
    const { game } = this;
    const [{ position }] = this.#moments;
    const moves = this.moves.map((text) => ({ text }));
    return {
      tags,
      start: game.key(position) === game.key(game.start) ? undefined : game.notation.format(position),
      moves,
    };
  }
}

const MAX_HINTS = 12;

const HELP = alignColumns([
  ['  MOVE', 'play it'],
  ['  moves', 'list the legal moves'],
  ['  hint', 'show the value of the position and of the best moves'],
  ['  hints', 'show them at every turn, or stop doing so'],
  ['  undo', 'take back your last move'],
  ['  save FILE', 'keep a record of the game in a file, for "retrosolve annotate"'],
  ['  quit', 'stop'],
]);

export interface DialogueSetup<P> {
  readonly match: Match<P>;
  /** The sides that are played from the keyboard. */
  readonly humans: readonly Player[];
  readonly opponent: Opponent<P>;
  readonly hints: boolean;
  readonly say: (...lines: string[]) => void;
  /** Undefined at the end of the input. */
  readonly ask: (prompt: string) => Promise<string | undefined>;
  /** Brings the record up to date. With a path, it is kept there from now on. */
  readonly save: (path?: string) => Promise<void>;
}

/** A game between the keyboard and an opponent. */
export class Dialogue<P> {
  readonly #setting: DialogueSetup<P>;
  #hints: boolean;

  constructor(setting: DialogueSetup<P>) {
    this.#setting = setting;
    this.#hints = setting.hints;
  }

  async run(): Promise<void> {
    const { match, humans, save } = this.#setting;
    for (;;) {
      while (!match.isOver && !humans.includes(match.chooser())) await this.#reply();
      await save();
      await this.#show();
      if (!(await this.#listen())) return;
    }
  }

  async #reply(): Promise<void> {
    const { match, opponent, say } = this.#setting;
    const { move, position } = await opponent.reply(match.now.position);
    const [chooser, side] = [match.chooser(), match.now.side].map((player) => match.game.players[player]);
    say(
      `${chooser === side ? clause(side, 'plays') : clause(chooser, `makes ${side} play`)} ${styled('bold', move)}.`,
    );
    match.play(position);
  }

  async #show(): Promise<void> {
    const { match, say } = this.#setting;
    const { game, now, winner } = match;
    say('', ...keyedBoardLines(game, now.position), '');
    if (!match.isOver) return this.#hints ? this.#hint() : undefined;
    const result = winner === undefined ? 'It is a draw.' : clause(game.players[winner], 'wins.');
    say(`The game is over: ${game.ending(now.position).reason}. ${styled('bold', result)}`);
  }

  async #hint(): Promise<void> {
    const { opponent, match, say } = this.#setting;
    const { verdict, rows } = await opponent.hint(match.now.position, match.now.side);
    const rest =
      rows.length > MAX_HINTS ? [`  and ${rows.length - MAX_HINTS} more, none of them better`] : [];
    say(`${verdict}.`, ...alignColumns(rows.slice(0, MAX_HINTS)), ...rest);
  }

  #prompt(): string {
    const { match } = this.#setting;
    const [chooser, side] = [match.chooser(), match.now.side].map((player) => match.game.players[player]);
    if (match.isOver) return 'undo, save FILE or quit> ';
    return chooser === side ? `${side}> ` : `${chooser}, choosing for ${side}> `;
  }

  /** Takes lines until one changes the position. False when the player has had enough. */
  async #listen(): Promise<boolean> {
    const { ask, say } = this.#setting;
    for (let line; (line = (await ask(this.#prompt()))?.trim()) !== undefined;) {
      if (/^(quit|exit|resign)$/i.test(line)) break;
      try {
        if (line !== '' && (await this.#obey(line))) return true;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        say(styled('red', error.message));
      }
    }
    return false;
  }

  /** True if the position has changed. A legal move comes before a command of the same name. */
  async #obey(line: string): Promise<boolean> {
    const { match, humans, say, save } = this.#setting;
    const { game, now } = match;
    const legal = game.moves(now.position).map((to) => game.notation.formatMove(now.position, to));
    const [, word, rest] = /^(\S+)\s*(.*)$/s.exec(line)!;
    switch (legal.includes(line) ? 'move' : word.toLowerCase()) {
      case 'help':
      case '?':
        say(...HELP);
        return false;
      case 'moves':
        say(legal.join('  '));
        return false;
      case 'hint':
        await this.#hint();
        return false;
      case 'hints':
        this.#hints = !this.#hints;
        await (this.#hints ? this.#hint() : say('Hints are off.'));
        return false;
      case 'save':
        if (rest === '') throw new InputError('bad-argument', 'name a file, as in "save game.txt".');
        await save(rest);
        say(`The game is kept in ${rest}.`);
        return false;
      case 'undo':
        if (!match.undo(humans)) throw new InputError('bad-move', 'there is no move of yours to take back.');
        return true;
      default:
        match.play(game.notation.parseMove(now.position, line));
        return true;
    }
  }
}
