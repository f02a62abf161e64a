import { Option, type Command } from 'commander';
import { SYMMETRY_NAMES } from '../../studies/stable-sets/groups.ts';
import { MAX_LISTED_SETS } from '../../studies/stable-sets/limits.ts';
import { SEARCHERS } from '../../studies/stable-sets/search/find.ts';
import { addCommand, addSolvingFlags, choiceFlag, numberBetween, seedNumber, wholeNumber } from '../flags.ts';
import type { Flags } from '../stable-sets/study.ts';

export function register(program: Command): void {
  const command = addCommand(
    program,
    'stable-sets <game>',
    'Find the stable sets of the drawn positions: lists of shapes such that a player who always moves to one is never stuck. Without --symmetry, compare all the groups, and go on with the largest.',
    'stable-sets mu-torere',
    'stable-sets mu-torere --symmetry board --colour-blind --sheet rule.svg --out rule.json --play',
    'stable-sets l-game --symmetry board --colour-blind --dimacs l-game.cnf',
  );
  const sets = wholeNumber(1, MAX_LISTED_SETS);
  command
    .addOption(
      choiceFlag('--symmetry <group>', 'the symmetries that make positions the same', SYMMETRY_NAMES),
    )
    .option('--colour-blind', 'also exchange the colours, together with the turn')
    .option('--whole-graph', 'take the won and lost positions too')
    .option('--reachable', 'take only the classes that play can reach from the start')
    .option(
      '--time-limit <seconds>',
      'for the whole command; 0 only skips the search (default: 60 for the search alone)',
      numberBetween(0, 1e9),
    )
    .addOption(choiceFlag('--search <method>', 'what looks for a set (default: both)', SEARCHERS))
    .addOption(new Option('--list [n]', 'list up to n sets').argParser(sets).preset('20'))
    .option('--set <n>', 'which of the listed sets to show, save and play (default: 1)', sets)
    .option('--sheet <file>', "draw the rule's shapes as SVG")
    .option('--graph <file>', 'write the class graph, as SVG or DOT by its extension')
    .option('--out <file>', 'save the rule as JSON')
    .addOption(new Option('--rule <file>', 'check and use a saved rule').conflicts('model'))
    .option('--dimacs <file>', 'write the question for another SAT solver')
    .option('--model <file>', "check and use that solver's answer")
    .option('--play', 'play the rule against a perfect and a random opponent')
    .addOption(
      new Option('--games <n>', 'against each (default: 200)')
        .argParser(wholeNumber(1, 1e6))
        .implies({ play: true }),
    )
    .addOption(
      new Option('--cap <plies>', 'the length of a game (default: 300)')
        .argParser(wholeNumber(1, 1e6))
        .implies({ play: true }),
    )
    .option('--seed <n>', 'for play and local search (default: 1)', seedNumber);
  addSolvingFlags(command).action(async (name: string, flags: Flags) => {
    await (await import('../stable-sets/run.ts')).run(name, flags);
  });
}
