// What the keys for state, effects, stacks and paths mean, on positions small enough to check by eye.
import { describe, expect, it } from 'vitest';
import { readRules, variantOf } from '../../src/index.ts';

/** The start is the board that is drawn, with Black to move. */
function gameOf(picture: string, rules: string) {
  const rows = picture.split('/').map((row) => row.replace(/\(.*?\)/g, '?'));
  return variantOf(
    readRules(`{ board: { grid: [${rows[0].length}, ${rows.length}] }, setup: "${picture}", ${rules} }`),
  );
}

/** Each move after some others, with the position that it leads to. The compiled code and the interpreter must agree. */
function movesOf(game, played = '') {
  const { parseMove, formatMove, format } = game.notation;
  const from = played
    .split(' ')
    .filter(Boolean)
    .reduce((position, move) => parseMove(position, move), game.start);
  expect(game.moves(from).map(game.key).sort()).toEqual(game.plain().moves(from).map(game.key).sort());
  const moves = game.moves(from).map((to) => `${formatMove(from, to)}: ${format(to)}`);
  return moves.length > 0 ? moves.sort() : [`${game.ending(from).outcome}`];
}

describe('a move', () => {
  it.each([
    // Conditions, and regions and contents that are expressions.
    ['B..W.', 'slide: right, if: near(to) & enemy', ['1-3: ..BW. W']],
    ['B..W.', 'slide: right, leaving: not near(own) & enemy', ['1-2: .B.W. W']],
    ['B.B.W', 'step: right, from: "near(near(enemy))"', ['3-4: B..BW W']],
    ['BW...', 'slide: right, over: all, distance: count(any & line)', ['1-3: .WB.. W']],
    ['B.W.W', 'fly: true, onto: enemy - corners', ['1-3: ..B.W W']],
    // Captures.
    ['WB.WW', 'step: right, capture: approach', ['2-3: W.B.. W']],
    ['WB.WW', 'step: right, capture: withdrawal', ['2-3: ..BWW W']],
    [
      'WB.WW',
      'step: right, capture: [approach, withdrawal], choose: true',
      ['2-3=A: W.B.. W', '2-3=W: ..BWW W'],
    ],
    ['.B..W', 'step: right, capture: [approach, withdrawal], choose: true', ['loss']],
    [
      'B.WBW',
      'step: right, onto: any | empty, capture: "near(to) & enemy"',
      ['1-2: .B.BW W', '4-5: B.W.B W'],
    ],
    [
      '.WB.W.',
      'hop: horizontal, long: before, capture: jumped, again: must',
      ['3-1-6: .....B W', '3-6-1: B..... W'],
    ],
    [
      '.WB.W.',
      'hop: horizontal, long: before, capture: { target: jumped, late: true }, again: must',
      ['3-1: B...W. W', '3-6: .W...B W'],
    ],
    ['.WBW.W.', 'hop: horizontal, capture: jumped, again: must, compulsory: most', ['3-5-7: .W....B W']],
    [
      'B../..W',
      'step: [right, down], again: may, veer: true',
      ['1-2-5: .../.BW W', '1-2: .B./..W W', '1-4: .../B.W W'],
    ],
    // Effects.
    ['B...W', 'step: right, place: { enemy token: from }', ['1-2: WB..W W']],
    [
      'B.W.W',
      'step: right, effects: [{ capture: adjacent }, { if: captured, convert: enemy }]',
      ['1-2: .B..B W'],
    ],
    [
      'B..WW',
      'step: right, effects: [{ capture: adjacent }, { if: captured, convert: enemy }]',
      ['1-2: .B.WW W'],
    ],
    [
      'WW./WW./..B',
      'drop: stock, shape: [X, X], upright: true, effects: { capture: { target: enclosed, along: left } }',
      ['3+6: WWB/WWB/..B W'],
    ],
    // Several pieces at once.
    ['BB.BW', 'step: right, together: "flood(from, own)", veer: false', ['1-2: .BBBW W']],
    ['BW/..', 'rotate: [all]', ['1ccw: W./B. W', '1cw: .B/.W W']],
    ['BW/..', 'rotate: [all], quarters: 2', ['1half: ../WB W']],
    ['B.W', 'roll: right', ['roll1to2: WB. W']],
    ['BB.W', 'fly: true, shape: [XX]', ['1+2-2+3: .BBW W']],
    // Paths.
    ['BW./.../...', 'path: [orthogonal, bend]', ['1-8: .W./.../.B. W']],
    ['BW./.../...', 'path: [{ step: orthogonal, onto: enemy }, turn]', ['1-5: .W./.B./... W']],
    [
      'B../.W./...',
      'path: [{ slide: right, stop: true }, { slide: down, if: to & rim }]',
      ['1-2: .B./.W./... W', '1-3: ..B/.W./... W', '1-6: .../.WB/... W', '1-9: .../.W./..B W'],
    ],
  ])('from %s by { %s }', (picture, move, expected) => {
    expect(movesOf(gameOf(picture, `move: { ${move} }`))).toEqual(expected);
  });

  it.each([
    ['BW.', 'step: right, cover: true', ['1-2: .(BW). W']],
    ['B(WWB).', 'step: right, cover: true', ['loss']],
    ['(BW)..', 'step: right', ['1-2: WB. W']],
    ['(BW)W.', 'step: right, cover: true, carry: all', ['1-2: .(BWW). W']],
    ['(BWW)..', 'step: right, carry: 2', ['1-2: W(BW). W']],
    ['B(WB).', 'step: right, onto: enemy', ['1-2: .(BB). W']],
    ['B(WB).', 'hop: right, capture: jumped', ['1-3: .BB W']],
    ['(BW)(WB).', 'push: right', ['1-2: .(BW)(WB) W']],
    ['(BW)(WB)B', 'remove: beneath(own)', ['x2: (BW)BB W']],
    ['(BW)..', 'slide: right, distance: height(from)', ['1-3: W.B W']],
    [
      '.(WW)BW',
      'step: horizontal, cover: true, capture: approach, compulsory: most',
      ['3-2: .(BWW).W W', '3-4: .(WW).(BW) W'],
    ],
  ])('among stacks from %s by { %s }', (picture, move, expected) => {
    expect(movesOf(gameOf(picture, `stacks: 3, move: { ${move} }`))).toEqual(expected);
  });

  it('may go round to where it began while it captures, whatever other effects the rules have', () => {
    const rules = 'move: { hop: orthogonal, capture: jumped, again: must }';
    const counting = 'state: { hops: { counter: 9 } }, effects: { set: { hops: hops + 1 } }';
    expect(movesOf(gameOf('BW./W.W/.W.', `${rules}, ${counting}`))).toEqual([
      expect.stringMatching(/: B\.\.\/\.\.\.\/\.\.\. W hops=4$/),
    ]);
  });
});

describe('a turn', () => {
  const TALLY = 'state: { tally: { counter: 3, start: [1, 2], each: true } }';

  it.each([
    [
      'B..W',
      `${TALLY}, move: { pass: true, set: { tally: enemy tally + 5, enemy tally: tally } }`,
      '',
      ['pass: B..W W tally=3,1'],
    ],
    ['B..W', `${TALLY}, move: { slide: horizontal, distance: tally }`, '', ['1-2: .B.W W tally=1,2']],
    ['B...W', `${TALLY}, move: { slide: horizontal, distance: tally }`, '1-2', ['5-3: .BW.. B tally=1,2']],
    [
      'B..W',
      'state: { lit: { flag: false, fleeting: true } }, move: [{ step: right, set: { lit: true } }, { step: left, if: lit }]',
      '1-2',
      ['4-3: .BW. B'],
    ],
    [
      'B..W',
      'state: { spot: { point: 2 } }, move: { pass: true, set: { spot: empty } }',
      '',
      ['pass: B..W W spot=-'],
    ],
    [
      'B...W',
      'move: { fly: true, to: "if(last-to, last-from, 3)" }',
      '1-3',
      ['5-1: W.B.. B last-from=5 last-to=1'],
    ],
    ['B..W', 'move: { step: right, then: { drop: stock, to: origin } }', '', ['1-2/1: BB.W W']],
    ['B..W', 'move: { slide: right }, prefer: -column(own)', '', ['1-2: .B.W W']],
    ['B..W', 'move: { slide: right }, leaving: near(own) & enemy, pass: free', '', ['1-3: ..BW W']],
    [
      'B..W',
      'move: [{ give: enemy token }, { drop: hand }]',
      '>W',
      ['2: BW.W B -', '3: B.WW B -', '>B: B..W B BW'],
    ],
    ['B..W', 'move: { step: right }, goals: { if: own & centre, result: draw }', '1-2', ['draw']],
    [
      'B...W',
      'move: { step: right, again: must }, goals: { reach: centre, at-once: true }',
      '',
      ['1-2-3: ..B.W W'],
    ],
    ['B...W', 'move: { step: right, again: must }, goals: { reach: centre }', '', ['1-2-3-4: ...BW W']],
    ['B../.../W..', 'move: { drop: stock }, goals: { connect: [1, 2, 9], count: 2 }', '2', ['loss']],
    ['B..W', 'move: { slide: horizontal, leaving: enemy can-move }', '', ['1-2: .B.W W']],
    [
      'B..W',
      'move: { step: horizontal, capture: landed, again: may, leaving: not attacked(to) }',
      '',
      ['loss'],
    ],
    [
      'K..k',
      'pieces: { king: { royal: true, letter: K } }, move: { step: horizontal, capture: landed }, goals: { if: not enemy can-move and not enemy in-check, result: draw, after: own }',
      '1-2',
      ['draw'],
    ],
    [
      'M..m',
      'pieces: { man: { promote: { on: 2, to: king, late: true } }, king: {} }, move: { step: right, again: may }',
      '',
      ['1-2-3: ..Mm W', '1-2: .K.m W'],
    ],
    ['BB.W', 'move: { pick: 1 }, mills: { line: 2 }', '', ['1: BB.W W']],
    // A kind may have the name of a key that holds free text.
    [
      'B.WW',
      'pieces: { player: { move: { fly: true, onto: enemy - corners, place: { player: near(captured) } } } }',
      '',
      ['1-3: .BBB W'],
    ],
  ])('from %s by %s after "%s"', (picture, rules, played, expected) => {
    expect(movesOf(gameOf(picture, rules), played)).toEqual(expected);
  });
});

describe("Betza's notation", () => {
  const kingSteps = (x, y) => Math.max(Math.abs(x), Math.abs(y));
  const isLeap = (long, short) => (x, y) =>
    kingSteps(x, y) === long && Math.min(Math.abs(x), Math.abs(y)) === short;

  // Each test is of a step to the player's right and forward.
  it.each([
    ...Object.entries({
      W: [1, 0],
      F: [1, 1],
      D: [2, 0],
      N: [2, 1],
      A: [2, 2],
      H: [3, 0],
      C: [3, 1],
      Z: [3, 2],
      G: [3, 3],
    }).map(([atom, [long, short]]) => [atom, isLeap(long, short)]),
    ['K', (x, y) => kingSteps(x, y) === 1],
    ['Q', (x, y) => x * y === 0 || x * x === y * y],
    ['WW', (x, y) => x * y === 0],
    ['B2', (x, y) => x * x === y * y && x * x <= 4],
    ['R99999999999', (x, y) => x * y === 0],
    ['fsW', (x, y) => isLeap(1, 0)(x, y) && y >= 0],
    ['vRrW', (x, y) => x === 0 || (x === 1 && y === 0)],
    ['flF', (x, y) => x === -1 && y === 1],
    ['ffN', (x, y) => isLeap(2, 1)(x, y) && y === 2],
    ['fsN', (x, y) => isLeap(2, 1)(x, y) && y === 1],
    ['bhN', (x, y) => isLeap(2, 1)(x, y) && y < 0],
  ])('gives %s its steps on an empty board', (betza, isMeant) => {
    for (const [player, sense] of [
      ['Black', 1],
      ['White', -1],
    ]) {
      const game = variantOf(
        readRules(
          `{ board: { grid: 7 }, setup: { ${player}: 25 }, pass: forced, move: { betza: ${String(betza)} } }`,
        ),
      );
      const offsets = Array.from({ length: 49 }, (_, i) => [
        i + 1,
        sense * ((i % 7) - 3),
        sense * (3 - Math.floor(i / 7)),
      ]);
      const expected = offsets
        .filter(([point, x, y]) => point !== 25 && isMeant(x, y))
        .map(([point]) => `25-${point}`);
      expect(
        movesOf(game, sense > 0 ? '' : 'pass')
          .map((move) => move.split(':')[0])
          .sort(),
      ).toEqual(expected.sort());
    }
  });

  it.each([
    ['.../W.W/.B.', 'fmWfcF', '8-4 8-5 8-6'],
    ['B.W.W.', 'mRcpR', '1-2 1-5'],
    ['B.W.W.', 'gR', '1-4'],
    ['BW./.../...', 'nN', '1-8'],
    ['BW./.../...', 'nD', '1-7'],
    ['BW./.../...', 'jD', '1-3'],
    ['B..W', 'imnD', '1-3'],
  ])('from %s gives %s the moves %s', (picture, betza, expected) => {
    expect(
      movesOf(gameOf(picture, `move: { betza: ${betza} }`))
        .map((move) => move.split(':')[0])
        .join(' '),
    ).toBe(expected);
  });
});
