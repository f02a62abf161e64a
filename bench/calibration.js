// How far to trust `estimate`: its verdict and its best opening, against the solved values of small games.
// Usage: node bench/calibration.js [GAMES] [PLAYOUTS]
import { estimate, loadGame, openTable, probe } from 'retrosolve/node';

const VARIANTS = [
  'tic-tac-toe',
  'tic-tac-toe:misere=true',
  'tapatan',
  'tapatan:ban=centre',
  'achi',
  'teeko',
  'teeko:goals=58',
  'connect-four:width=5,height=4',
  'connect-four:width=6,height=4',
  'hex:size=4',
  'hex:size=3,swap=true',
  'y:size=4',
  'breakthrough:width=3,height=5',
  'hexapawn:width=4,height=4',
  'othello:width=4,height=4',
  'clobber:width=4,height=4',
  'domineering:width=5,height=5',
  'cram:width=4,height=4',
  'konane:width=4,height=4',
  'nogo:width=3,height=3',
  'chomp:width=5,height=4',
  'notakto:size=4',
  'checkers:width=6,height=4,rows=1',
  'nim:heaps=3+5+6',
];
const VERDICTS = { win: 'first', loss: 'second', draw: 'neither' };
/** A game that lasts longer is cut off. */
const CAP = 100;
const [games = 100, playouts = 1000] = process.argv.slice(2).map(Number);

const results = {};
for (const name of VARIANTS) {
  const game = await loadGame(name);
  const { value, moves } = await probe(await openTable(game, { threads: 1, save: false }));
  const found = await estimate(game, game.start, { games, playouts, cap: CAP, threads: 1 });
  const keeping = moves.filter((move) => move.value === value).map(({ move }) => move);
  const percent = (share) => Math.round(100 * share);
  results[name] = {
    value,
    'first/second/nobody': [found.win, found.loss, found.draw + found.unfinished].map(percent).join('/'),
    favours: found.favours,
    verdict: found.favours === VERDICTS[value] ? 'right' : found.favours === 'unclear' ? 'open' : 'wrong',
    keeping: `${keeping.length} of ${moves.length}`,
    // Where every move keeps the value, the opening cannot be wrong.
    opening:
      keeping.length === moves.length ? '-' : keeping.includes(found.openings[0].move) ? 'right' : 'wrong',
  };
}
console.table(results);
