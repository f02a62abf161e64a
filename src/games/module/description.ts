// What the author of a game writes. `defineGame` derives the rest.
import type { Diagram } from '../../core/diagram.ts';
import type { Key, Symmetry } from '../../core/game.ts';
import type { Outcome, Player } from '../../core/value.ts';

/** A numbering of positions from 0 to `size - 1`. It may leave out the player to move. */
export interface IndexDescription<P> {
  readonly size: number;
  readonly indexOf: (position: P) => number;
  /** Undefined where the number stands for no position. `side` is the player to move. */
  readonly positionAt: (index: number, side: Player) => P | undefined;
}

export interface TierDescription<P> extends IndexDescription<P> {
  readonly name: string;
  /** The other tiers into which moves lead. */
  readonly leadsTo?: readonly string[];
  /** For the filter `--phase`. By default "move". */
  readonly phase?: 'drop' | 'move';
}

/** Positions are values of any type `P`, and are never changed once made. */
export interface GameDescription<P> {
  readonly start: P;
  /** The position after each legal move. */
  readonly moves: (position: P) => Iterable<P>;
  /** Equal for two positions exactly when they are the same, the side to move included. */
  readonly key: (position: P) => Key;

  /** For messages. A module file goes by its path. */
  readonly name?: string;
  readonly title?: string;
  readonly summary?: string;
  /** The rules in plain words, a sentence an item. */
  readonly rules?: readonly string[];
  readonly players?: readonly [string, string];

  /** The result for the player to move if the game is over, and otherwise undefined. Asked before `moves`. */
  readonly outcome?: (
    position: P,
  ) => Outcome | { readonly outcome: Outcome; readonly reason: string } | undefined;
  /** The result for a player who has no move. By default "loss". */
  readonly stuck?: Outcome;
  /** For a game that is played for points: what each player adds to the banked ones when there is no move. */
  readonly count?: (position: P) => readonly [number, number];
  /** For such a game: the points that each player has banked. They must have no bearing on the moves or the count. */
  readonly banked?: (position: P) => readonly [number, number];
  /** The same position with nothing banked. It goes with `banked`. */
  readonly unbanked?: (position: P) => P;
  /** The player to move. A move that keeps it is an extra turn; one that changes nothing else is a pass. */
  readonly turn?: (position: P) => Player;
  /** Whether the opponent chooses the move here. */
  readonly dictated?: (position: P) => boolean;
  /** Whether a move resets the clock of a quiet limit. By default, if it changes which pieces the diagram shows. */
  readonly resets?: (from: P, to: P) => boolean;
  /** Both players have the same moves. Without `outcome` and `stuck`, values then carry Grundy values. */
  readonly impartial?: boolean;

  readonly format?: (position: P) => string;
  /** Throws, with the cause, for text that is no position. */
  readonly parse?: (text: string) => P;
  readonly formatMove?: (from: P, to: P) => string;
  /** Reads other spellings of a move, and throws the reason why one cannot be played. */
  readonly parseMove?: (from: P, text: string) => P;
  readonly diagram?: Diagram<P>;

  /** Every symmetry but the identity. */
  readonly symmetries?: readonly (Symmetry<P> | ((position: P) => P))[];
  /** The same position with colours and turn exchanged. */
  readonly swapColours?: (position: P) => P | undefined;
  /** The positions that have a move to this one. They spare the memory that remembering moves takes. */
  readonly unmoves?: (position: P) => Iterable<P>;

  /** In an impartial game: the independent positions whose sum this one is. A search then adds their Grundy values. */
  readonly parts?: (position: P) => Iterable<P>;

  /** The inverse of `key`. It makes exploring faster. */
  readonly fromKey?: (key: Key) => P;
  /** Further positions to explore from, beside the start. */
  readonly roots?: () => Iterable<P>;
  /** A dense index, which replaces exploring. */
  readonly index?: IndexDescription<P>;
  /** A dense index in parts that are solved one by one. It needs `tierOf`. */
  readonly tiers?: readonly TierDescription<P>[];
  /** The name of a position's tier. */
  readonly tierOf?: (position: P) => string;
  /** Text that changes whenever the rules do. Without it no table is stored. A module file gets its own. */
  readonly identity?: string;
}

/** The type of the default decides the kind: a flag, a number, a list of numbers, a choice or free text. */
export type OptionDescription = { readonly about?: string } & (
  | { readonly default: boolean }
  | { readonly default: number; readonly from: number; readonly to: number }
  | {
      readonly default: readonly number[];
      readonly from: number;
      readonly to: number;
      readonly fewest?: number;
      readonly most?: number;
    }
  | { readonly default: string; readonly choices?: readonly string[] }
);

export type OptionDescriptions = Readonly<Record<string, OptionDescription>>;

type Widened<T> = T extends boolean
  ? boolean
  : T extends number
    ? number
    : T extends string
      ? string
      : number[];

export type SettingsOf<O extends OptionDescriptions> = {
  readonly [Name in keyof O]: Widened<O[Name]['default']>;
};

/** A game with options. */
export interface VariantsDescription<P, O extends OptionDescriptions = OptionDescriptions> {
  readonly name?: string;
  readonly title?: string;
  readonly summary?: string;
  readonly options: O;
  readonly create: (settings: SettingsOf<O>) => GameDescription<P>;
}
