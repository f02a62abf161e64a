// How hard 7×7 Impartial Tak is after the first player has opened in the centre and mirrored some drops.
// Usage: node bench/tak.js [SAMPLES] [SECONDS FOR EACH] [TOKENS...]
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { loadGame, prove } from 'retrosolve/node';

const SIDE = 7;
const POINTS = SIDE * SIDE;
const CENTRE = (POINTS - 1) / 2;
const [samples = 40, timeLimit = 30, ...sizes] = process.argv.slice(2).map(Number);
const game = await loadGame(`impartial-tak:size=${SIDE}`);
const generator = xoroshiro128plus(1);

/** A random board that is its own image, and on which nobody can win at once. */
function mirrored(tokens) {
  for (;;) {
    const taken = new Set([CENTRE]);
    while (taken.size < tokens) {
      const point = (generator.next() >>> 0) % CENTRE;
      taken.add(point).add(POINTS - 1 - point);
    }
    const rows = Array.from({ length: SIDE }, (_, row) =>
      Array.from({ length: SIDE }, (_, column) => (taken.has(SIDE * row + column) ? '#' : '.')).join(''),
    );
    const position = game.notation.parse(rows.join('/'));
    if (![position, ...game.moves(position)].some((one) => game.moves(one).length === 0)) return position;
  }
}

const results = [];
for (const tokens of sizes.length > 0 ? sizes : [21, 19, 17, 15, 13]) {
  const proofs = [];
  while (proofs.length < samples)
    proofs.push(await prove(game, mirrored(tokens), { outcome: true, timeLimit, threads: 1, save: false }));
  const count = (value) => proofs.filter((proof) => proof.value === value).length;
  const nodes = proofs.map((proof) => proof.nodes).sort((a, b) => a - b);
  results.push({
    tokens,
    'First wins': count('loss'),
    'Second wins': count('win'),
    unsettled: count(null),
    'median nodes': nodes[samples >> 1],
    'most nodes': nodes.at(-1),
  });
}
console.table(results);
