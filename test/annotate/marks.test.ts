import { describe, expect, it } from 'vitest';
import { checkClaim } from '../../src/analysis/annotate/audit.ts';
import { markOf } from '../../src/analysis/annotate/marks.ts';

/** "+3 = -4" is a win in 3, a draw and a loss in 4. */
const values = (text) =>
  text
    .split(' ')
    .map((word) =>
      word === '='
        ? { value: 'draw', plies: null }
        : { value: word[0] === '+' ? 'win' : 'loss', plies: Number(word.slice(1)) },
    );

describe('marks', () => {
  it.each([
    ['+3', '+3', ''],
    ['+3', '+3 +3 =', ''],
    ['+3', '+3 +5', '!'],
    ['-6', '-6 -2', '!'],
    ['+3', '+3 = -2', '!!'],
    ['=', '= -2', '!!'],
    ['+5', '+3 +5 +7', '?'],
    ['-2', '-6 -6 -2', '?!'],
    ['=', '+3 = =', '?='],
    ['=', '+3 = -2', '?=!'],
    ['-2', '= -4 -2', '??'],
    ['-2', '= = -2', '??!'],
    ['-2', '+3 -4 -2', '???'],
    ['-2', '+3 = -2', '???!'],
  ])('%s among %s is "%s"', (played, all, mark) => expect(markOf(values(played)[0], values(all))).toBe(mark));

  it('as printed, a sole win gets one "!" and a sole draw two', () => {
    expect(markOf(values('+3')[0], values('+3 ='), 'printed')).toBe('!');
    expect(markOf(values('=')[0], values('= -2'), 'printed')).toBe('!!');
  });
});

describe('claims', () => {
  it.each([
    ['good', '=', '= = -2', 'holds'],
    ['good', '+5', '+3 +5', 'not-best'],
    ['good', '=', '+3 =', 'throws-win'],
    ['good', '-2', '= -2', 'loses'],
    ['bad', '+5', '+3 +5', 'holds'],
    ['bad', '=', '= -2', 'is-best'],
    ['blunder', '+5', '+3 +5', 'keeps-outcome'],
    ['forced', '=', '= -2', 'holds'],
    ['forced', '-2', '-2', 'holds'],
    ['forced', '=', '= = -2', 'has-equals'],
    ['forced', '=', '+3 =', 'has-equals'],
    ['loses', '-2', '= -2', 'holds'],
    ['loses', '-2', '-4 -2', 'already-lost'],
    ['loses', '=', '= -2', 'does-not-lose'],
    ['wins', '=', '+3 =', 'does-not-win'],
    ['draws', '-2', '= -2', 'does-not-draw'],
  ])('%s of %s among %s: %s', (claim, played, all, finding) => {
    expect(checkClaim(claim, values(played)[0], values(all))).toEqual({
      claim,
      finding,
      holds: finding === 'holds',
    });
  });
});
