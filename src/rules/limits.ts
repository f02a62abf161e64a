// Limits on a rules file, far above what a real game needs. docs/limits.md lists them.
export const MOST_RULES_BYTES = 2 ** 18;
export const MOST_NESTING = 24;
/** Counted after aliases are expanded. */
export const MOST_VALUES = 100_000;
export const MOST_OPTIONS = 32;
export const MOST_POINTS = 400;
/** Columns are named by one letter. */
export const MOST_COLUMNS = 26;
/** In all goals together, and in all moves together. */
export const MOST_PATTERNS = 200_000;
/** Combinations of token counts, tokens in hand and side to move. */
export const MOST_LAYERS = 50_000;
/** A larger group is cut down to a subgroup. */
export const MOST_SYMMETRIES = 240;
