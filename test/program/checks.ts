// Holds the compiled code, the derived facts and the engines of one game to its interpreter.
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { Random } from '../../src/analysis/random.ts';
import { canCompile } from '../../src/compile/compilation.ts';
import { CompiledRules } from '../../src/compile/compiled-rules.ts';
import { utilityOf, valueOfUtility16 } from '../../src/core/ordering.ts';
import { tiersOf } from '../../src/core/space.ts';
import { countArrangements } from '../../src/engines/compiled/arrangements.ts';
import { ReachedSpace } from '../../src/engines/compiled/space.ts';
import { wholeSpace } from '../../src/engines/material/whole-game.ts';
import { openTable } from '../../src/index.ts';
import { changesOf } from '../../src/program/facts/material.ts';
import { steadyGrowth } from '../../src/program/facts/progress.ts';
import { pointsOf } from '../../src/program/point-set.ts';
import { countOn, keyOf, permuted, stacksOf, withColoursSwapped } from '../../src/program/position.ts';
import { hasGoals, hasNormalPlay } from '../../src/program/program.ts';
import { programOf } from '../../src/program/source.ts';
import { Prover } from '../../src/search/prover.ts';
import { SolvingTable } from '../../src/solve/solving-table.ts';

/** The positions that play reaches, by the interpreter, as far as a number of them. */
export function graphOf(game, most: number) {
  const plain = game.plain();
  let movesLeft = 6 * most;
  const nodes = new Map([[game.key(game.start), { position: game.start, moves: undefined }]]);
  for (const node of nodes.values()) {
    if (nodes.size > most || movesLeft < 0) break;
    node.moves = plain.moves(node.position);
    movesLeft -= node.moves.length;
    for (const position of node.moves)
      if (!nodes.has(game.key(position))) nodes.set(game.key(position), { position, moves: undefined });
  }
  const expanded = [...nodes.values()].filter(({ moves }) => moves);
  return { nodes, expanded, isWhole: expanded.length === nodes.size };
}

/** The positions of random games, each with its moves by the interpreter. */
export function sampleOf(game, count: number) {
  const [random, plain, nodes] = [new Random(1), game.plain(), new Map()];
  for (let [position, steps] = [game.start, 1]; steps <= count; steps++) {
    const moves = nodes.get(game.key(position))?.moves ?? plain.moves(position);
    nodes.set(game.key(position), { position, moves });
    // A position with many moves counts for several.
    steps += Math.floor(moves.length / 40);
    position = moves.length === 0 || steps % 16 === 0 ? game.start : random.pick(moves);
  }
  return [...nodes.values()];
}

const keysOf = (game, positions) => [...new Set(positions.map(game.key))].map(String).sort();

const translatorOf = (game) => (position) => programOf(game).translate(position);

function atEach(game, nodes, check) {
  for (const { position, moves } of nodes) {
    try {
      check(position, moves);
    } catch (error) {
      throw new Error(`at ${game.notation.format(position)}: ${error.message}`, { cause: error });
    }
  }
}

export function checkCompiledCode(game, nodes) {
  const source = programOf(game);
  atEach(game, nodes, (position, moves) =>
    assert.deepEqual(
      game.moves(position).map(game.key).map(String).sort(),
      keysOf(game, moves),
      'Game.moves',
    ),
  );
  // Keys leave out what is banked, and test/scores holds them to the rules.
  if (!canCompile(source.facts.index()) || source.program.scoring) return;
  const rules = new CompiledRules(source);
  const { symmetries, colourSwap } = source.facts.index();
  const classOf = (position) => rules.keyOf(source.translate(position)).join();
  atEach(game, nodes, (position, moves) => {
    const translated = source.translate(position);
    const key = rules.keyOf(translated).slice();
    const members = [
      translated,
      ...(colourSwap ? [withColoursSwapped(source.program, translated, colourSwap)] : []),
    ].flatMap((one) => symmetries.map((symmetry) => permuted(one, symmetry)));
    assert.deepEqual(
      new Set(members.map((one) => rules.keyOf(one).join())),
      new Set([key.join()]),
      'a class has one key',
    );
    // A game of tokens says no more of the opening than its ban needs.
    if (game.space) return;
    assert(members.map(keyOf).includes(keyOf(rules.positionAt(key, 0))), 'a key gives its class back');
    const isOver = (one) => source.interpreter.goalReached(one);
    const evident = rules.evidentUtility(position);
    assert.deepEqual(
      evident === 0 ? undefined : [valueOfUtility16(evident).value, valueOfUtility16(evident).plies ?? 0],
      isOver(position)
        ? [isOver(position).outcome, 0]
        : moves.some((next) => isOver(next)?.outcome === 'loss')
          ? ['win', 1]
          : undefined,
      'a win at once',
    );
    const [expected, entries] = [new Set(moves.map(classOf)), rules.expand(key, 0)];
    if (typeof entries === 'number')
      return assert.deepEqual(
        [moves.length, valueOfUtility16(entries).value],
        [0, game.ending(position).outcome],
        'the ending',
      );
    const found = new Set();
    for (let at = 0; at < entries.length; at += rules.width + 2)
      found.add(entries.subarray(at, at + rules.width).join());
    assert.deepEqual(found, expected, 'the keys of the moves');
  });
}

export function checkTexts(game, nodes) {
  const { format, parse, formatMove, parseMove } = game.notation;
  atEach(game, nodes, (position, moves) => {
    assert.equal(game.key(parse(format(position))), game.key(position), 'the text of the position');
    if (moves.length > 200) return;
    for (const next of [...moves.slice(0, 3), ...moves.slice(3).slice(-2)])
      assert.equal(
        game.key(parseMove(position, formatMove(position, next))),
        game.key(next),
        formatMove(position, next),
      );
  });
}

export function checkSymmetries(game, nodes) {
  const plain = game.plain();
  const maps = [
    ...game.symmetries.slice(1, 4).map(({ apply }) => apply),
    game.symmetries.at(-1).apply,
    game.swapColours,
  ];
  atEach(game, nodes, (position, moves) => {
    for (const map of new Set(maps)) {
      const image = map?.(position);
      if (!image || game.key(image) === game.key(position)) continue;
      assert.deepEqual(
        keysOf(game, plain.moves(image)),
        keysOf(game, moves.map(map)),
        'the moves of an image',
      );
      if (moves.length === 0)
        assert.equal(game.ending(image).outcome, game.ending(position).outcome, 'the ending of an image');
      for (const next of moves)
        assert.equal(game.resets(image, map(next)), game.resets(position, next), 'the resets of an image');
    }
  });
}

/** The facts that speak of one position or one move. */
export function checkLocalFacts(game, nodes) {
  const { program, facts, interpreter } = programOf(game);
  const translate = translatorOf(game);
  const { material, levels } = facts.index();
  const [types, growth] = [[...program.types.keys()], steadyGrowth(program)];
  const levelOf = ({ sets, hands }) =>
    types.reduce(
      (sum, type) =>
        pointsOf(sets[type]).reduce(
          (part, point) => part + levels.weights[type][point],
          sum + hands[type] * levels.handWeights[type],
        ),
      levels.base,
    );
  const total = (position, some) =>
    some.reduce((sum, type) => sum + position.hands[type], countOn(position, some));
  atEach(game, nodes, (position, moves) => {
    const from = translate(position);
    for (const to of moves.map(translate)) {
      const stacks = stacksOf(program, to);
      assert.equal(stacks.flat().length, countOn(to, types), 'two pieces have one place');
      assert(
        stacks.every(
          (stack, point) =>
            stack.flat().length === stack.length && (stack.length === 0 || program.inPlay.includes(point)),
        ),
        'a piece hangs in the air',
      );
      assert(
        program.marks.every(
          ({ isPoint }, mark) => !isPoint || pointsOf(to.sets[types.length + mark]).length <= 1,
        ),
        'a point is several',
      );
      assert(growth === undefined || countOn(to, types) - countOn(from, types) === growth, 'the growth');
      if (material.hasEndlessHand) continue;
      assert(
        levelOf(from) <= levelOf(to) && levelOf(to) <= levels.highest && levelOf(from) >= 0,
        'the level',
      );
      assert(
        types.every(
          (type) =>
            total(to, [type]) <= material.most[type] &&
            to.hands[type] >= 0 &&
            to.hands[type] <= material.mostInHand[type],
        ),
        'the material',
      );
      assert(
        material.limits.every((limit) => total(to, limit.types) <= limit.most),
        'the limits on material',
      );
    }
    assert(interpreter.isLegal(from), 'play reaches an illegal position');
  });
}

/** The facts that speak of all play. Returns whether the game is known to end, and how many one-way steps were looked at. */
export function checkGlobalFacts(game, { nodes, expanded }) {
  const { program, facts } = programOf(game);
  const translate = translatorOf(game);
  function leadsTo(from, goal) {
    const seen = new Set([game.key(from)]);
    for (const key of seen) for (const next of nodes.get(key).moves ?? []) seen.add(game.key(next));
    return seen.has(game.key(goal));
  }
  if (facts.mustEnd()) {
    const open = new Set(expanded.map(({ position }) => game.key(position)));
    for (let size = Infinity; open.size < size;) {
      size = open.size;
      for (const key of [...open].reverse())
        if (!nodes.get(key).moves.some((next) => open.has(game.key(next)))) open.delete(key);
    }
    assert.equal(open.size, 0, 'a game that must end has a cycle');
  }
  // A piece that is made anew, or changes sides in a swap, can stand where another has left for good.
  const made = new Set(changesOf(program).map(({ to }) => to));
  let steps = 0;
  atEach(game, programOf(game).rules.swap ? [] : expanded, (position, moves) => {
    for (const next of moves) {
      const [from, to] = [position, next].map(translate);
      const isStep = program.types.every((_, type) =>
        made.has(type)
          ? from.sets[type].join() === to.sets[type].join()
          : countOn(from, [type]) === countOn(to, [type]),
      );
      if (isStep && from.hands.join() === to.hands.join() && game.resets(position, next) && ++steps < 20)
        assert(!leadsTo(next, position), 'a reset is undone');
    }
  });
  return { mustEnd: facts.mustEnd(), steps };
}

/** For a whole graph. Each way to solve and to search is held to the general engine. */
export async function checkValues(game, { expanded }) {
  const source = programOf(game);
  const byKey = new Map(expanded.map(({ position, moves }) => [game.key(position), moves]));
  const plain = await openTable(
    {
      ...game.plain(),
      moves: (position) => byKey.get(game.key(position)) ?? game.plain().moves(position),
      identity: undefined,
      space: undefined,
      symmetries: game.symmetries.slice(0, 1),
      swapColours: undefined,
    },
    { engine: 'general' },
  );
  const tables = { usual: await openTable(game) };
  if (!game.space && canCompile(source.facts.index())) {
    const fits = {
      reachable: true,
      all: countArrangements(new CompiledRules(source)) < 20_000,
      undecided: hasGoals(source.program) && !hasNormalPlay(source.program),
    };
    for (const coverage of Object.keys(fits).filter(
      (one) => fits[one] && one !== tables.usual.space.coverage,
    ))
      tables[coverage] = new SolvingTable(game, await ReachedSpace.open(game, source, { coverage }), {});
  }
  const tiers = await wholeSpace(game).then((space) => space && tiersOf(space));
  if (tiers?.length <= 30 && tiers.every(({ size }) => size < 20_000))
    tables.material = await openTable(game, { engine: 'material' });
  const prover = await Prover.open(game, { useTables: false, tableBytes: 2 ** 14, timeLimit: 5 });
  try {
    for (const [i, { position }] of expanded.entries()) {
      const expected = await plain.value(position);
      const fail = (what) => assert.fail(`at ${game.notation.format(position)}: ${what}`);
      for (const [name, table] of Object.entries(tables)) {
        const found = await table.value(position);
        if (
          ['value', 'plies', 'grundy', 'margin'].some(
            (part) => !isDeepStrictEqual(found[part], expected[part]),
          )
        )
          fail(`the table (${name})`);
      }
      if (i % Math.ceil(expanded.length / 12) > 0) continue;
      if (source.program.scoring) {
        const { margin } = await prover.prove(position);
        if ((margin ?? expected.margin) !== expected.margin) fail('the search for a margin');
        continue;
      }
      const bounds = await prover.boundsOf(position);
      await prover.refine(position, bounds, i % 3 < 2, prover.timer(), 3000);
      if (bounds.lower > utilityOf(expected) || utilityOf(expected) > bounds.upper) fail('the search');
    }
  } finally {
    await prover.close();
  }
}
