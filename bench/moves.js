// How many positions a second `Game.moves` expands, on the positions of seeded random games.
import { Random, loadGame } from '../dist/lib/node/index.js';
import { secondsFor } from './processor-time.js';

const GAMES = ['checkers:width=8,height=8,rows=3', 'othello:width=8,height=8', 'xiangqi'];
const POSITIONS = 5000;
const LEAST_SECONDS = 1;

function samplesOf(game) {
  const random = new Random(1);
  const positions = [];
  for (let position = game.start, ply = 0; positions.length < POSITIONS; ply++) {
    positions.push(position);
    const moves = game.moves(position);
    if (moves.length === 0 || ply === 100) ply = 0;
    position = ply === 0 && positions.length > 1 ? game.start : random.pick(moves);
  }
  return positions;
}

async function rateOf(game, positions) {
  let seconds = 0;
  let laps = 0;
  for (; seconds < LEAST_SECONDS; laps++)
    seconds += await secondsFor(() => positions.forEach((position) => game.moves(position)));
  return Math.round((laps * positions.length) / seconds).toLocaleString('en');
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : GAMES) {
  const game = await loadGame(name);
  const positions = samplesOf(game);
  const plain = game.plain ? `, and the interpreter ${await rateOf(game.plain(), positions)}` : '';
  console.log(`${name}: ${await rateOf(game, positions)} positions a second${plain}`);
}
