// Writes an annotated game back as SGF. All of the file's own tree stays. The table's marks replace the file's, and what the
// table adds is not added again when the result is annotated again.
import type { Game } from '../../core/game.ts';
import { isNumbered } from '../../core/places.ts';
import { formatTree, mainLine, type SgfNode } from '../../records/sgf/tree.ts';
import { moveNodes, treeOf } from '../../records/sgf/write.ts';
import type { AnnotatedMove, Annotation } from './annotation.ts';
import { bestRemarks, extended, remarksOn } from './remarks.ts';
import { standingText } from './words.ts';

/** A node may have only one of these. */
const MOVE_MARKS = ['BM', 'DO', 'IT', 'TE'];

function remark({ properties }: SgfNode, sentences: readonly (string | undefined)[]): void {
  const comments = properties.get('C') ?? [];
  const added = extended(comments, sentences).slice(comments.length);
  if (added.length > 0) properties.set('C', [[...comments, ...added].join('\n')]);
}

/** An SGF viewer does not number the cells, so where the game does, comments name moves as the file does. */
function asInFile<P>(game: Game<P>, move: AnnotatedMove<P>, sidesSwapped: boolean): AnnotatedMove<P> {
  if (!isNumbered(game.diagram!.layout)) return move;
  const { best, refutation, from, position } = move;
  const spelled = (start: P, moves: readonly string[]): string[] =>
    moveNodes(game, start, moves, sidesSwapped).map(
      ({ properties }) => [...properties.values()][0][0] || 'pass',
    );
  return {
    ...move,
    best: best && { ...best, moves: best.moves.flatMap((one) => spelled(from, [one])) },
    refutation: refutation && { ...refutation, moves: spelled(position, refutation.moves) },
  };
}

function markUp<P>(
  game: Game<P>,
  move: AnnotatedMove<P>,
  node: SgfNode,
  parent: SgfNode | undefined,
  sidesSwapped: boolean,
): void {
  const { mark, best, from } = move;
  for (const name of MOVE_MARKS) node.properties.delete(name);
  if (mark !== '')
    node.properties.set(mark[0] === '!' ? 'TE' : 'BM', [/^(!!|\?[?=])/.test(mark) ? '2' : '1']);
  const spelled = asInFile(game, move, sidesSwapped);
  remark(node, remarksOn(game, spelled));
  if (!best || !parent) return;
  const [first] = moveNodes(game, from, best.line?.moves ?? best.moves.slice(0, 1), sidesSwapped);
  const [[colour, [value]]] = first.properties;
  const known = parent.children.find(({ properties }) => properties.get(colour)?.[0] === value);
  if (!known) parent.children.push(first);
  remark(known ?? first, bestRemarks(game, spelled.best!));
}

/** One game as SGF, with marks, values and best lines. */
export function annotatedSgf<P>(game: Game<P>, annotation: Annotation<P>): string {
  const { record, start, opening, moves, error } = annotation;
  const played = [...opening, ...moves].map(({ move }) => move);
  const source = record.sgf ?? treeOf(game, record, start, played);
  // The record is left as it is: only the main line is changed, so only that is copied.
  const originals = mainLine(source.root);
  const line = originals.map((node): SgfNode => ({
    properties: new Map(node.properties),
    children: [...node.children],
  }));
  line.slice(1).forEach((node, i) => (line[i].children[0] = node));
  for (const { children } of line)
    children
      .slice(1)
      .forEach((child, i) => (children[i + 1] = { ...child, properties: new Map(child.properties) }));
  line[0].properties.set('CA', ['UTF-8']);
  const placeOf = (ply: number): number => originals.indexOf(source.moveNodes[ply - 1]!);
  if (moves.length > 0) {
    const [{ before, side }] = moves;
    const words = `the tables begin here: ${standingText(game, { after: before, next: side })}`;
    remark(line[Math.max(0, placeOf(opening.length), placeOf(opening.length + 1) - 1)], [words]);
  }
  for (const move of moves) {
    const place = placeOf(move.ply);
    if (place >= 0)
      markUp(game, move, line[place], line[place - 1], move.ply > (source.sidesSwappedAt ?? Infinity));
  }
  const unplayed = record.sgf ? [] : record.moves.slice(played.length).map(({ text }) => text);
  if (error && !record.sgf)
    remark(line.at(-1)!, [
      error.reason.replace(/\.$/, ''),
      unplayed.length > 0 ? `not played: ${unplayed.join(' ')}` : undefined,
    ]);
  return source.broken ?? formatTree(line[0]);
}
