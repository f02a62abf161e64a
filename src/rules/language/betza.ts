// Betza's notation for chess pieces, as moves of the language. "fmWfcF" is a pawn.
import { MAX_POINTS } from '../../program/limits.ts';
import { quoted } from '../../text/words.ts';
import { orientations, type Board, type Vector } from './board.ts';
import { RulesFault, type Path } from './fault.ts';
import type { MoveField } from './schema.ts';

const MAX_LENGTH = 100;
// prettier-ignore
const LEAPS: Record<string, Vector> = {
  W: [1, 0], F: [1, 1], D: [2, 0], N: [2, 1], A: [2, 2], H: [3, 0], C: [3, 1], L: [3, 1], Z: [3, 2], J: [3, 2], G: [3, 3],
};
const COMPOUNDS: Record<string, { readonly atoms: string; readonly rides: boolean }> = {
  K: { atoms: 'WF', rides: false },
  R: { atoms: 'W', rides: true },
  B: { atoms: 'F', rides: true },
  Q: { atoms: 'WF', rides: true },
};
// prettier-ignore
const NAMES: Record<string, string> = {
  '1,0': 'forward', '-1,0': 'backward', '0,-1': 'own-left', '0,1': 'own-right',
  '1,-1': 'forward-left', '1,1': 'forward-right', '-1,-1': 'backward-left', '-1,1': 'backward-right',
};
const WHOLE_NAMES: Record<string, string> = { '1,0': 'orthogonal', '1,1': 'diagonal', '2,1': 'knight' };

/** Whether a step forward and to the right lies in the half of the plane that a letter names. */
function isInHalf(letter: string, [ahead, right]: Vector): boolean {
  return { f: ahead > 0, b: ahead < 0, l: right < 0, r: right > 0 }[letter] ?? true;
}

/** Whether it lies in the quarter that a letter names. */
function isInQuarter(letter: string, step: Vector): boolean {
  const steepness = Math.abs(step[0]) - Math.abs(step[1]);
  return (
    letter === 'h' || (isInHalf(letter, step) && ('fbv'.includes(letter) ? steepness >= 0 : steepness <= 0))
  );
}

/** Two letters in a row narrow each other, as `fl` does, unless the leap is straight or they are of one axis. */
function stepsOf(leap: Vector, letters: string): Vector[] {
  const steps = [...new Map(orientations(leap).map((step) => [String(step), step])).values()];
  const groups = letters.match(leap[1] === 0 ? /[^h]/g : /[fbv][lrsh]|[lrs][fbvh]|(.)\1|./g) ?? [];
  const isMeant = (step: Vector): boolean =>
    groups.some((group) => isInHalf(group[0], step) && isInQuarter(group.at(-1)!, step));
  return groups.length === 0 ? steps : steps.filter(isMeant);
}

function directionsOf(leap: Vector, letters: string): string[] {
  if (letters === '') return [WHOLE_NAMES[String(leap)] ?? `leap(${leap.join(', ')})`];
  return stepsOf(leap, letters).map((step) => NAMES[String(step)] ?? `toward(${step.join(', ')})`);
}

/** A leap that can be blocked, or with `jumps` one that must jump a piece. */
function blockableMoves(leap: Vector, letters: string, jumps: boolean): MoveField[] | undefined {
  const [length, width] = leap;
  if (width === 0 || width === length) {
    const ways = directionsOf([1, Math.sign(width)], letters);
    return !jumps ? [{ slide: ways, distance: length }] : length === 2 ? [{ hop: ways }] : undefined;
  }
  if (length !== 2) return undefined;
  const onto = jumps ? 'any' : undefined;
  if (letters === '') return [{ path: [{ step: 'orthogonal', onto }, 'bend'] }];
  return stepsOf(leap, letters).map(([ahead, right]) => ({
    path: [
      { step: NAMES[String([Math.trunc(ahead / 2), Math.trunc(right / 2)])], onto },
      NAMES[String([Math.sign(ahead), Math.sign(right)])],
    ],
  }));
}

/** `range` is undefined for a single leap, and 0 for any number of them. */
function movesOf(leap: Vector, modifiers: string, range: number | undefined): MoveField[] | undefined {
  const letters = modifiers.replace(/[^fblrsvh]/g, '');
  const ways = directionsOf(leap, letters);
  if (/[pg]/.test(modifiers))
    return range === 0 ? [{ hop: ways, long: modifiers.includes('p') ? 'both' : 'before' }] : undefined;
  if (modifiers.includes('j') && leap[0] === 1) return undefined;
  if (/[nj]/.test(modifiers) && leap[0] > 1)
    return range === undefined ? blockableMoves(leap, letters, modifiers.includes('j')) : undefined;
  return [
    range === undefined ? { step: ways } : { slide: ways, distance: range === 0 ? undefined : [1, range] },
  ];
}

/** Moves that differ only in their directions become one. */
function merged(moves: readonly MoveField[]): MoveField[] {
  const found = new Map<string, MoveField>();
  for (const move of moves) {
    const way = (['step', 'slide', 'hop'] as const).find((key) => move[key]);
    const key = JSON.stringify(way ? { ...move, [way]: true } : move);
    const ways = way && [found.get(key)?.[way] ?? [], move[way]!].flat();
    found.set(key, way ? { ...move, [way]: String(ways) === 'orthogonal,diagonal' ? 'king' : ways } : move);
  }
  return [...found.values()];
}

/** The part of a move's `from` that lies on the initial points. */
function initialPart(
  { layout }: Board,
  from: MoveField['from'],
  initial: readonly number[],
): MoveField['from'] {
  const names = layout.points.map(({ name }) => name);
  if (from === undefined) return initial.map((point) => names[point]);
  const others = names.filter((_, point) => !initial.includes(point));
  return typeof from === 'object' && 'not' in from
    ? { ...from, not: [from.not, others].flat() }
    : { in: from, not: others };
}

/** Each has the item's other keys. `initial` are the points from which a move marked `i` can be made. */
export function betzaMoves(
  board: Board,
  { betza, ...rest }: MoveField,
  path: Path,
  initial: readonly number[],
): MoveField[] {
  const refuse = (at: number, reason: string): never => {
    throw new RulesFault([...path, 'betza'], reason, false, at);
  };
  if (!board.view || board.layout.style === 'hexagons') refuse(0, "Betza's notation needs a grid.");
  if (betza!.length > MAX_LENGTH)
    refuse(0, `a piece in Betza's notation has at most ${MAX_LENGTH} characters.`);
  const terms = [...betza!.matchAll(/([a-z]*)([A-Z])(\2|\d+)?|\S/g)];
  if (terms.length === 0) refuse(0, 'a piece needs at least one letter, such as N.');
  const all = terms.flatMap(({ 0: term, 1: modifiers, 2: atom, 3: repeat, index }) => {
    if (/^[fblrsvhmcnjpgi]$/.test(term))
      refuse(
        index,
        `the modifier ${quoted(term)} stands before no piece. A piece is a capital letter, as in fmW.`,
      );
    if (!Object.hasOwn(LEAPS, atom) && !Object.hasOwn(COMPOUNDS, atom))
      refuse(
        index + (modifiers?.length ?? 0),
        `${quoted(atom ?? term)} is not one of Betza's pieces, which are ${Object.keys({ ...LEAPS, ...COMPOUNDS }).join(' ')}.`,
      );
    const unknown = modifiers.search(/[^fblrsvhmcnjpgi]/);
    if (unknown >= 0)
      refuse(
        index + unknown,
        `the modifier ${quoted(modifiers[unknown])} is not read. Those that are: f b l r s v h m c n j p g i. Write such a move by itself.`,
      );
    const { atoms, rides } = COMPOUNDS[atom] ?? { atoms: atom, rides: false };
    const range = repeat === undefined ? (rides ? 0 : undefined) : Math.min(MAX_POINTS, Number(repeat) || 0);
    const [moves, captures] = [/m|^[^c]*$/.test(modifiers), /c|^[^m]*$/.test(modifiers)];
    const common = {
      onto: [...(moves ? ['empty'] : []), ...(captures ? ['enemy'] : [])],
      ...(modifiers.includes('i') && { from: initialPart(board, rest.from, initial) }),
    };
    return Array.from(atoms)
      .flatMap(
        (one) =>
          movesOf(LEAPS[one], modifiers, range) ??
          refuse(index, `${quoted(term)} has no single meaning. Write it as a path or a hop.`),
      )
      .map((move) => ({ ...common, ...move }));
  });
  return merged(all).map((move) => ({ ...move, ...rest, ...(move.from && { from: move.from }) }));
}
