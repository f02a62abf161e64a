import type { Annotation, Plies } from '../../analysis/annotate/annotation.ts';
import type { FileSummary } from '../../analysis/annotate/summary.ts';
import type { Game } from '../../core/game.ts';

export interface ReportOptions {
  /** The record file's name. */
  readonly file: string;
  /** Where diagrams were asked for. */
  readonly diagrams?: Plies;
}

/** One output format. Its parts are written as they come, so a long file is never held whole. */
export interface Report<P> {
  readonly opening: string;
  game(annotation: Annotation<P>): string;
  closing(summary: FileSummary): string;
}

export type MakeReport = <P>(game: Game<P>, options: ReportOptions) => Report<P>;
