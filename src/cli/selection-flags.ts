// The flags that narrow the positions which a command covers.
import type { Command } from 'commander';
import type { Selection } from '../analysis/selection.ts';
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import type { Player } from '../core/value.ts';
import { didYouMean, findSpelling } from '../text/spelling.ts';
import { listed, quoted } from '../text/words.ts';

export interface SelectionFlags {
  readonly reachable?: boolean;
  readonly phase?: string;
  readonly side?: string;
  readonly classes?: boolean;
}

const PHASES = ['drop', 'move'] as const;

export function addSelectionFlags(
  command: Command,
  side = 'only positions with this player to move',
): Command {
  return command
    .option('--reachable', 'only positions that play can reach from the start')
    .option('--phase <phase>', 'only positions of the "drop" or the "move" phase')
    .option('--side <name>', side)
    .option('--classes', "count positions that are equal under the board's symmetries as one");
}

function refuse(flag: string, typed: string, names: readonly string[]): never {
  const reason = `${flag} cannot be ${quoted(typed)}: it takes ${listed(names, 'or')}.`;
  throw new InputError('bad-argument', reason + didYouMean(typed, names));
}

/** A player by name, or as "first" or "second". */
export function sideOf<P>({ players }: Game<P>, typed: string): Player {
  const names = [...players, 'first', 'second'];
  return (names.indexOf(findSpelling(typed, names) ?? refuse('--side', typed, players)) % 2) as Player;
}

export function selectionOf<P>(
  game: Game<P>,
  { reachable, phase, side, classes }: SelectionFlags,
): Selection {
  return {
    reachable,
    phase:
      phase === undefined ? undefined : (findSpelling(phase, PHASES) ?? refuse('--phase', phase, PHASES)),
    side: side === undefined ? undefined : sideOf(game, side),
    classes,
  };
}

/** What a selection covers, such as "reachable classes of the move phase with Red to move". */
export function describeSelection<P>(game: Game<P>, { reachable, phase, side, classes }: Selection): string {
  const words = [
    reachable && 'reachable',
    classes ? 'classes' : 'positions',
    phase && `of the ${phase} phase`,
    side !== undefined && `with ${game.players[side]} to move`,
  ];
  return words.filter(Boolean).join(' ');
}
