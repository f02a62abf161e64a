// How the opponent opens Connect Four on 7×6, on one thread: how often in the centre, and how many of its first six moves
// keep the value. It moves first, against itself, and exact search judges its moves.
// Usage: node bench/connect-four.js [OPENINGS] [GAMES] [PLAYOUTS, or 0 for a second a move]
import { loadGame, openOpponent, openProver } from 'retrosolve/node';
import { secondsFor } from './processor-time.js';

const MOVES = 6;
const [openings = 20, games = 20, playouts = 0] = process.argv.slice(2).map(Number);
const game = await loadGame('connect-four:width=7,height=6');
const effort = playouts > 0 ? { playouts } : { seconds: 1 };
const opponent = await openOpponent(game, { ...effort, threads: 1, save: false });

const lines = [];
let moves = 0;
const seconds = await secondsFor(async () => {
  for (let number = 0; number < Math.max(openings, games); number++) {
    const line = [{ position: game.start }];
    while (line.length < (number < games ? 2 * MOVES : 2) && game.moves(line.at(-1).position).length > 0)
      line.push(await opponent.choose(line.at(-1).position));
    lines.push(line);
    moves += line.length - 1;
  }
});
await opponent.close();
const central = lines.filter(
  (line) => game.key(line[1].position) === game.key(game.notation.parseMove(game.start, '4')),
).length;
console.log(
  `${(seconds / moves).toFixed(2)} s a move. It opens in the centre in ${central} of ${lines.length} games.`,
);

const prover = await openProver(game, { threads: 1 });
const outcomes = new Map();
async function outcomeOf(position) {
  const key = game.key(position);
  if (!outcomes.has(key)) outcomes.set(key, (await prover.prove(position, { outcome: true })).value);
  return outcomes.get(key);
}
const OPPOSITE = { win: 'loss', draw: 'draw', loss: 'win' };
let [kept, judged] = [0, 0];
for (const line of lines.slice(0, games)) {
  const marks = [];
  // A search is quickest at the end of the line, and what it learns there helps it earlier on.
  for (let ply = line.length - 1 - (line.length % 2); ply > 0; ply -= 2) {
    const after = OPPOSITE[await outcomeOf(line[ply].position)];
    const keeps = after === 'win' || after === (await outcomeOf(line[ply - 1].position));
    marks[ply] = keeps ? '' : '?';
    kept += Number(keeps);
    judged++;
  }
  console.log(line.map(({ move = '' }, ply) => move + (marks[ply] ?? '')).join(' '));
}
await prover.close();
console.log(`It keeps the value in ${kept} of ${judged} moves.`);
