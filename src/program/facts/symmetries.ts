// Which permutations of the points preserve some rules. One does if the rules, written out through it, read the same.
import type { Permutation } from '../../core/diagram.ts';
import { upTo, type Relation } from '../geometry.ts';
import type { Program } from '../program.ts';
import { Spelling, numbering } from '../spelling.ts';
import { searchAutomorphisms, type Fact } from './automorphisms.ts';

export interface Symmetries {
  /** The permutations that preserve all the rules but the start. The identity is first. */
  readonly symmetries: readonly Permutation[];
  /** One that turns each player's rules into the other's, if there is one. */
  readonly colourSwap: Permutation | undefined;
}

/** The rules of each player who has any, written out through a permutation and perhaps with the players exchanged. */
export type RulesWriter = (permutation: Permutation, swapsColours: boolean) => readonly string[];

/** The permutations that keep neighbours together, the identity first. */
export function boardSymmetries(neighbours: Relation): Permutation[] {
  const links = neighbours.flatMap((others, from) =>
    others.map((to): Fact => ({ kind: 'link', roles: [[from], [to]] })),
  );
  return searchAutomorphisms(neighbours.length, links, (permutation) =>
    links.every(({ roles: [[from], [to]] }) => neighbours[permutation[from]].includes(permutation[to])),
  );
}

/** `candidates` make a group, with the identity first. With `hasSwap`, a symmetry must also keep the mirror of the colours. */
export function findSymmetries(
  candidates: readonly Permutation[],
  write: RulesWriter,
  hasSwap = false,
): Symmetries {
  const identity = upTo(candidates[0].length);
  const plain = write(identity, false);
  const preserves = (permutation: Permutation, swapsColours: boolean): boolean =>
    write(permutation, swapsColours).every((text, side) => text === plain[swapsColours ? 1 - side : side]);
  const isInvolution = (permutation: Permutation): boolean =>
    permutation.every((image, point) => permutation[image] === point);
  const colourSwap =
    plain.length < 2 ? undefined : candidates.find((one) => isInvolution(one) && preserves(one, true));
  const keepsSwap = (symmetry: Permutation): boolean =>
    !hasSwap ||
    !colourSwap ||
    symmetry.every((image, point) => colourSwap[image] === symmetry[colourSwap[point]]);
  // Symmetries make a group. So once one is known, a candidate followed by it is a symmetry just if the candidate is.
  const verdicts = new Map<string, boolean>();
  const symmetries: Permutation[] = [identity];
  for (const candidate of candidates.slice(1)) {
    const known = symmetries
      .map((symmetry) => verdicts.get(candidate.map((image) => symmetry[image]).join()))
      .find((verdict) => verdict !== undefined);
    const isSymmetry = known ?? (keepsSwap(candidate) && preserves(candidate, false));
    verdicts.set(candidate.join(), isSymmetry);
    if (isSymmetry) symmetries.push(candidate);
  }
  return { symmetries, colourSwap };
}

export function programWriter(program: Program): RulesWriter {
  const abbreviate = numbering();
  return (permutation, swapsColours) => {
    const spelling = new Spelling(program, permutation, swapsColours, abbreviate);
    return program.sides.map((_, side) => spelling.side(side));
  };
}
