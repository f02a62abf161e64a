// A game's endings by material, the smallest first, each with its longest win.
import { find } from '../../../analysis/find/find.ts';
import { stats } from '../../../analysis/stats.ts';
import { MATERIAL_OPTION, SHARED_OPTIONS, variantName, variantOf } from '../../../core/definition.ts';
import type { Piece } from '../../../core/diagram.ts';
import { attempt, InputError, NoTableFits } from '../../../core/errors.ts';
import type { Game } from '../../../core/game.ts';
import { openTable } from '../../../solve/solve.ts';
import { exhibitOf, sideCaption, type Exhibit } from '../catalogue.ts';
import type { Reference, Variant, WorkerContext } from '../context.ts';

/** The list ends with so many pieces, or when so many materials have been tried. */
const MOST = { pieces: 12, tries: 100_000 };

export interface SolvedEnding {
  readonly material: string;
  /** As in a link. */
  readonly game: string;
  /** Undefined where the table does not fit in the tab. */
  readonly counts?: { readonly positions: number; readonly draw: number; readonly longestWin: number | null };
  readonly longest?: Exhibit;
}

/** Every choice of so many letters, with repetition and in their order. */
function armies(letters: readonly string[], size: number): string[] {
  return size === 0
    ? ['']
    : letters.flatMap((letter, i) => armies(letters.slice(i), size - 1).map((rest) => letter + rest));
}

/** Each side keeps the royal pieces with which it starts. Where the colours are alike, an ending and its reverse are one. */
function* materialsOf(game: Game): Generator<string> {
  const [{ diagram, start }, areAlike] = [game, game.swapColours !== undefined];
  const lettersOf = (pieces: readonly (Piece | undefined)[], isRoyal: boolean): string[][] =>
    [0, 1].map((side) =>
      pieces.flatMap((piece) =>
        piece?.owner === side && !!piece.royal === isRoyal ? piece.letter.toUpperCase() : [],
      ),
    );
  const [own, enemy] = lettersOf(diagram!.pieces, false);
  const royals = lettersOf(diagram!.contents(start), true).map((letters) => letters.join(''));
  for (let size = 1; size <= MOST.pieces; size++) {
    for (let first = size; first >= (areAlike ? size / 2 : 0); first--) {
      const others = armies(enemy, size - first).map((army) => royals[1] + army);
      for (const [i, army] of armies(own, first).entries())
        for (const other of others.slice(areAlike && 2 * first === size ? i : 0))
          if (royals[0] + army !== '' && other !== '') yield `${royals[0]}${army}v${other}`;
    }
  }
}

interface Endings {
  readonly make: (material: string) => Game;
  /** Those that have been found, and what has not been tried. */
  readonly listed: string[];
  readonly untried: Iterator<string>;
  tries: number;
}

function endingsOf({ definition, game }: Variant): Endings {
  const isShared = (name: string): boolean => SHARED_OPTIONS.some((option) => option.name === name);
  const own = Object.fromEntries(Object.entries(game.options).filter(([name]) => !isShared(name)));
  const whole = variantOf(definition, own);
  const make = (material: string): Game =>
    whole.withMaterial && !whole.score
      ? whole.withMaterial(material)
      : variantOf(definition, { [MATERIAL_OPTION]: material });
  const hasEndings = !whole.score && (whole.withMaterial !== undefined || MATERIAL_OPTION in whole.options);
  return { make, listed: [], untried: hasEndings ? materialsOf(whole) : [].values(), tries: 0 };
}

/** Material that arises only while pieces are still being dropped is no ending. */
function materialAt(endings: Endings, place: number): string | undefined {
  for (let next; endings.listed.length <= place && endings.tries++ < MOST.tries;) {
    if ((next = endings.untried.next()).done) break;
    const { value: material } = next;
    const game = attempt(() => endings.make(material));
    if (game instanceof InputError || game.space?.sections().every(({ phase }) => phase === 'drop')) continue;
    endings.listed.push(material);
  }
  return endings.listed.at(place);
}

/** Solves the ending of that name, or the one at that place in the list. Null beyond the list's end. */
export async function ending(
  subject: Reference & { material: string | number },
  context: WorkerContext,
): Promise<SolvedEnding | null> {
  const variant = await context.variant(subject);
  const endings = await context.once(subject, 'endings', () => Promise.resolve(endingsOf(variant)));
  const text =
    typeof subject.material === 'number' ? materialAt(endings, subject.material) : subject.material;
  if (text === undefined) return null;
  const game = endings.make(text);
  const named = {
    material: game.options[MATERIAL_OPTION],
    game: variantName(variant.definition, game.options),
  };
  try {
    const table = await openTable(game, await context.solveOptions());
    const { positions, draw, longestWin } = await stats(table, {}, context.supervision);
    const solved = { ...named, counts: { positions, draw, longestWin } };
    if (longestWin === null) return solved;
    for await (const { position } of find(
      table,
      { value: 'win', plies: longestWin, limit: 1 },
      context.supervision,
    ))
      return { ...solved, longest: exhibitOf(game, position, ...sideCaption(game, position)) };
    return solved;
  } catch (error) {
    if (error instanceof NoTableFits) return named;
    throw error;
  }
}
