export const MOST_RULES_BYTES = 2 ** 20;
