import workerpool from 'workerpool';
import { GamePlayer, type Batch, type Conditions } from '../../analysis/estimate/games.ts';
import { Opponent, type OpponentOptions } from '../../analysis/estimate/opponent.ts';
import { loadGame } from '../load-game.ts';
import { divertConsole } from '../machine.ts';

let player: GamePlayer<unknown>;
let opponent: Opponent<unknown>;

divertConsole();
workerpool.worker({
  async openGames(name: string, position: string | undefined, conditions: Conditions) {
    const game = await loadGame(name);
    player = new GamePlayer(
      game,
      position === undefined ? game.start : game.notation.parse(position),
      conditions,
    );
  },
  play: (batch: Batch) => player.play(batch),
  async openOpponent(name: string, options: OpponentOptions) {
    opponent = new Opponent(await loadGame(name), options);
  },
  /** `until` is a reading of `Date.now()`. */
  count: (position: string, until: number, seed: number) =>
    opponent.count(opponent.game.notation.parse(position), Math.max(0, until - Date.now()) / 1000, seed),
});
