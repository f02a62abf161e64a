// The entry `retrosolve/rules`: games from a rules file, a graph or code.
export { variantOf } from '../core/definition.ts';
export { readGraph } from '../games/graph.ts';
export { defineGame, type GameDescription, type VariantsDescription } from '../games/module.ts';
export { readRules } from '../rules/read.ts';
