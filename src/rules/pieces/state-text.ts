// The file's own state in the text of a position: `walls=3,2 ko=14 unmoved=1+5+8`. Each player's values follow one another.
import { InputError } from '../../core/errors.ts';
import { pointsOf, setOf, type PointSet } from '../../program/point-set.ts';
import type { Position } from '../../program/program.ts';
import { didYouMean, plainSpelling } from '../../text/spelling.ts';
import { counted, listed, quoted } from '../../text/words.ts';
import { describePointNames, findPoint } from '../diagram.ts';
import type { LoweredRules } from '../lowered.ts';
import { isMark, type StateVariable } from '../lowering/state.ts';

function refuse(reason: string): never {
  throw new InputError('bad-position', reason);
}

/** For each of its slots. */
export function valuesOf(
  { program, rules }: LoweredRules,
  variable: StateVariable,
  { sets, counters }: Position,
): string[] {
  return variable.slots.map((slot) => {
    if (!isMark(variable))
      return variable.kind === 'flag' ? String(counters[slot] === 1) : String(counters[slot]);
    return (
      pointsOf(sets[program.types.length + slot])
        .map((point) => rules.names.layout.points[point].name)
        .join('+') || '-'
    );
  });
}

/** A counter is always written. Any other part is left out while it is as at the start. */
export function formatState(lowered: LoweredRules, position: Position): string[] {
  return [...lowered.state.written.values()].flatMap((variable) => {
    const text = valuesOf(lowered, variable, position).join();
    const isPlain =
      variable.kind !== 'counter' && text === valuesOf(lowered, variable, lowered.program.start).join();
    return isPlain ? [] : [`${variable.name}=${text}`];
  });
}

function readMark(
  {
    rules: {
      names: { layout },
      inPlay,
    },
  }: LoweredRules,
  { name, kind }: StateVariable,
  text: string,
): PointSet {
  const points = (/^([-–—]|none)$/i.test(text) ? [] : text.split('+')).map((word) => {
    const point =
      findPoint(layout, word) ??
      refuse(`${name} has the unknown point ${quoted(word)}. ${describePointNames(layout)}`);
    return inPlay.has(point) ? point : refuse(`${name} has the point ${word}, which is not in play.`);
  });
  if (kind === 'point' && points.length > 1) refuse(`${name} is one point, or "-" for none.`);
  return setOf(layout.points.length, points);
}

function readCounter({ program }: LoweredRules, { name, kind, slots }: StateVariable, text: string): number {
  const { most } = program.counters[slots[0]];
  const value =
    kind === 'flag' && /^(true|false)$/i.test(text)
      ? Number(/^t/i.test(text))
      : /^\d+$/.test(text)
        ? Number(text)
        : NaN;
  return value <= most
    ? value
    : refuse(
        `${name} is ${kind === 'flag' ? 'true or false' : `a number from 0 to ${most}`}, not ${quoted(text)}.`,
      );
}

/** The position with the parts of the state that some words give. */
export function withState(lowered: LoweredRules, position: Position, words: readonly string[]): Position {
  const {
    program,
    state: { written: variables },
  } = lowered;
  const [sets, counters, seen] = [[...position.sets], [...position.counters], new Set<StateVariable>()];
  for (const word of words) {
    const [name, text] = [word.slice(0, word.indexOf('=')), word.slice(word.indexOf('=') + 1)];
    const names = [...variables.keys()];
    const known = names.length > 0 ? ` Its parts are ${listed(names)}.` : '';
    const variable =
      variables.get(plainSpelling(name)) ??
      refuse(`the state has no part ${quoted(name)}.${didYouMean(name, names) || known}`);
    const values = text.split(',');
    if (seen.has(variable)) refuse(`${name} is given twice.`);
    seen.add(variable);
    if (values.length !== variable.slots.length)
      refuse(
        `${name} takes ${counted(variable.slots.length, 'value')}${variable.slots.length > 1 ? ', one for each player, with a comma between' : ''}.`,
      );
    variable.slots.forEach((slot, i) => {
      if (isMark(variable)) sets[program.types.length + slot] = readMark(lowered, variable, values[i]);
      else counters[slot] = readCounter(lowered, variable, values[i]);
    });
  }
  return { ...position, sets, counters };
}
