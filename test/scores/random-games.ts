// Small games for points, drawn at random.
import { defineGame, readRules, variantOf } from '../../src/index.ts';

const maybe = (random, fields) => (random.chance(0.5) ? fields : {});

function sowing(random) {
  const store = random.chance(0.5);
  const [width, piles] = random.pick([
    [2, 1],
    [2, 2],
    [3, 1],
    [3, [1, 0, 2, 0, 3, 1]],
    [2, [5, 0, 1, 1]],
  ]);
  const effects = random.pick([
    { if: 'piles(to & home-row, 1)', bank: 'to | step(to, forward)' },
    { bank: 'flood(to, piles(far-row, 2, 3), opposite(direction))' },
    { if: 'seeds(to) == 2', score: -3, bank: 'to' },
  ]);
  return {
    board: { grid: [width, 2] },
    piles,
    move: {
      sow: random.pick(['anticlockwise', 'clockwise']),
      effects,
      ...(random.chance(0.8) && { from: 'home-row' }),
      ...(store && { store }),
      ...maybe(random, { skip: 'from' }),
      ...maybe(random, { 'extra-turn': store ? 'not to' : 'seeds(to) == 3' }),
      ...(random.chance(0.3) && { relay: 'seeds(to) > 1' }),
    },
    score: {
      ...maybe(random, { count: 'seeds(home-row)' }),
      ...maybe(random, { until: 'seeds(far-row) == 0' }),
      handicap: random.below(5) - 2,
    },
    ...maybe(random, { pass: 'forced' }),
  };
}

function stepping(random) {
  return {
    board: { grid: [2, 3] },
    setup: random.pick(['FF/../SS', 'F./.S/S.', 'F./../.S']),
    players: ['First', 'Second'],
    move: {
      step: random.pick(['orthogonal', 'king', ['forward', 'sideways']]),
      capture: 'landed',
      score: random.pick([
        'count(captured)',
        'count(captured) * (row(to) - 2)',
        'count(captured & home-row)',
      ]),
      ...maybe(random, { 'extra-turn': random.pick(['captured', 'to & corners']) }),
    },
    score: { count: random.pick([0, 'count(own & far-row)', 'count(own) * 2 - 3']) },
    pass: random.pick(['never', 'forced', 'free']),
  };
}

function dropping(random) {
  if (random.chance(0.4))
    return {
      board: { dots: [3, 2] },
      pieces: { stroke: { neutral: true } },
      move: { drop: 'stock', score: 'boxes(any, to)', ...maybe(random, { 'extra-turn': 'boxes(any) == 1' }) },
    };
  return {
    board: { grid: [random.pick([2, 3]), 2] },
    move: {
      drop: 'stock',
      ...maybe(random, { convert: 'adjacent' }),
      ...maybe(random, { score: 'count(near(to) & own) - 1' }),
      ...maybe(random, { 'extra-turn': 'not (near(to) & empty)' }),
    },
    score: { count: random.pick(['count(own)', 'largest(own)']), handicap: random.below(3) },
  };
}

export function randomRulesGame(random) {
  const text = JSON.stringify(random.pick([sowing, sowing, stepping, dropping])(random));
  return { text, game: variantOf(readRules(text)) };
}

/** A module on a graph with many cycles. Only the moves to a lower layer score. */
export function randomGraphGame(random) {
  const [layers, width] = [3, 5];
  const loopiness = random.pick([0, 0.7, 0.7]);
  const vertices = Array.from({ length: layers * width }, (_, vertex) => {
    const top = width * (Math.floor(vertex / width) + 1);
    const arcs = Array.from({ length: Math.min(vertex, random.below(4) + Number(vertex >= width)) }, () => {
      const to = random.chance(loopiness) ? top - 1 - random.below(width) : random.below(vertex);
      return { to, gain: to < top - width ? random.below(7) - 3 : 0 };
    });
    return { arcs, side: random.below(2), count: [random.below(4), random.below(4)] };
  });
  const description = {
    start: [vertices.length - 1, 0],
    key: (position) => position.join(),
    moves: ([at, lead]) => vertices[at].arcs.map(({ to, gain }) => [to, lead + gain]),
    turn: ([at]) => vertices[at].side,
    count: ([at]) => vertices[at].count,
    banked: ([, lead]) => [lead, 0],
    unbanked: ([at]) => [at, 0],
    format: (position) => position.join(),
    parse: (text) => text.split(',').map(Number),
    identity: JSON.stringify(vertices),
  };
  return { text: JSON.stringify(vertices), game: defineGame(description) };
}
