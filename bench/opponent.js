// How the opponent fares on 8×8 against a count of material, on one thread. It takes each colour in turn.
// Usage: node bench/opponent.js [GAMES] [PLIES] [PLAYOUTS, or 0 for a second a move] [NAME...]
import { loadGame, openOpponent, Random } from 'retrosolve/node';
import { materialPlayer } from './material-player.js';
import { secondsFor } from './processor-time.js';

const OPTIONS = { checkers: ',rows=3', breakthrough: '', othello: '' };
/** A game that lasts longer counts as drawn. */
const CAP = 300;
const [games = 20, plies = 4, playouts = 0] = process.argv.slice(2, 5).map(Number);
const names = process.argv.length > 5 ? process.argv.slice(5) : Object.keys(OPTIONS);

const results = {};
for (const name of names) {
  const game = await loadGame(`${name}:width=8,height=8${OPTIONS[name]}`);
  const effort = playouts > 0 ? { playouts } : { seconds: 1 };
  const opponent = await openOpponent(game, { ...effort, threads: 1, save: false });
  const materialMove = materialPlayer(game, plies, new Random(1));
  const counts = { win: 0, draw: 0, loss: 0 };
  let [seconds, moves] = [0, 0];
  for (let number = 0; number < games; number++) {
    const side = number % 2;
    let position = game.start;
    for (let ply = 0; ply < CAP && game.moves(position).length > 0; ply++) {
      if (game.turn(position) !== side) position = materialMove(position);
      else {
        seconds += await secondsFor(async () => ({ position } = await opponent.choose(position)));
        moves++;
      }
    }
    const outcome = game.moves(position).length > 0 ? 'draw' : game.ending(position).outcome;
    counts[game.turn(position) === side ? outcome : { win: 'loss', draw: 'draw', loss: 'win' }[outcome]]++;
  }
  await opponent.close();
  const score = `${Math.round((100 * (counts.win + counts.draw / 2)) / games)}%`;
  results[name] = { ...counts, score, 'seconds a move': Number((seconds / moves).toFixed(3)) };
}
console.table(results);
