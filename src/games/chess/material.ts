import { InputError } from '../../core/errors.ts';
import { quoted } from '../../text/words.ts';
import { BLACK, KING, makeMan, PAWN, PROMOTIONS, ROLE_LETTERS, squareNamed, WHITE } from './men.ts';
import { makePosition, MAX_MEN, type ChessPosition } from './position.ts';

/** The roles that White and Black have beside their kings, each in rising order: queens first. */
export type Material = readonly [readonly number[], readonly number[]];

const ROLES = [...PROMOTIONS, PAWN];

function makeMaterial(white: readonly number[], black: readonly number[]): Material {
  return [white.toSorted((a, b) => a - b), black.toSorted((a, b) => a - b)];
}

export const menIn = ([white, black]: Material): number => 2 + white.length + black.length;
export const hasPawns = (material: Material): boolean => material.some((roles) => roles.includes(PAWN));

/** Such as "KRPvKR". */
export function materialName(material: Material): string {
  return material.map((roles) => [KING, ...roles].map((role) => ROLE_LETTERS[role]).join('')).join('v');
}

/** Reads "KQvKR" or "KRK", in either letter case. */
export function parseMaterial(text: string): Material {
  const refuse = (reason: string): never => {
    throw new InputError('bad-option', `${quoted(text)} ${reason}.`, { file: 'chess' });
  };
  const letters = text.toUpperCase().replace(/[\s+]/g, '');
  const sides = /^K([QRBNP]*)(?:VS?\.?|[-_])?K([QRBNP]*)$/.exec(letters)?.slice(1);
  if (!sides)
    return refuse("is no material: write White's men and then Black's, kings first, as in KRK or KQvKR");
  const [white, black] = sides.map((side) => Array.from(side, (letter) => ROLE_LETTERS.indexOf(letter)));
  const men = menIn([white, black]);
  if (men > MAX_MEN) refuse(`has too many men: ${men}, and the tables hold at most ${MAX_MEN}`);
  return makeMaterial(white, black);
}

/** Every way to have `count` men of these roles. */
function armiesOf(count: number, roles = ROLES): number[][] {
  if (count === 0) return [[]];
  return roles.flatMap((role, i) => armiesOf(count - 1, roles.slice(i)).map((rest) => [role, ...rest]));
}

/** Every material of three to `men` men, for both colours. */
export function materialsUpTo(men: number): Material[] {
  const materials: Material[] = [];
  for (let others = 1; others <= men - 2; others++) {
    for (let blacks = 0; blacks <= others; blacks++) {
      for (const white of armiesOf(others - blacks))
        for (const black of armiesOf(blacks)) materials.push([white, black]);
    }
  }
  return materials;
}

/** For each colour and role, where its men start: on the first of these squares that are free. */
const HOMES = [
  ['e1', 'd1 c1 b1 a1', 'a1 b1 c1 h1', 'c1 f1 g1 h1', 'b1 g1 f1 h1', 'e2 f2 g2 h2'],
  ['e8', 'f8 g8 h8 c8', 'h8 g8 f8 a8', 'f8 c8 b8 a8', 'g8 b8 c8 a8', 'd7 c7 b7 a7'],
];

/** A quiet position with this material, White to move. */
export function startOf(material: Material): ChessPosition {
  const taken = new Set<string>();
  const place = (role: number, colour: number): number => {
    const home = HOMES[colour][role].split(' ').find((name) => !taken.has(name))!;
    taken.add(home);
    return makeMan(role, colour, squareNamed(home));
  };
  const others = material.flatMap((roles, colour) => roles.map((role) => place(role, colour)));
  return makePosition([place(KING, WHITE), place(KING, BLACK), ...others], WHITE);
}
