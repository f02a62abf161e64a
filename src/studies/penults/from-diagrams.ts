import type { Game } from '../../core/game.ts';
import type { PlacementRules } from '../../core/placement.ts';
import { makeTick, type Tick } from '../../core/supervision.ts';
import type { SolveOptions } from '../../solve/solve.ts';
import { Budget } from './families/budget.ts';
import { countClasses } from './families/burnside.ts';
import { Forest } from './families/forest.ts';
import { chooseOrder, type Order } from './families/order.ts';
import { pathFinder, type Paths } from './families/paths.ts';
import { penultFamily } from './families/penult-family.ts';
import { positionWith } from './placement.ts';
import type { PenultSource } from './source.ts';

/** The forest is many times larger than the result, and is dropped on return. */
async function penultPaths(rules: PlacementRules, order: Order, budget: Budget, tick: Tick): Promise<Paths> {
  const forest = new Forest(order.pointAt.length, budget, tick);
  return forest.pathsOf(await penultFamily(forest, rules, order));
}

export async function penultsFromDiagrams<P>(
  game: Game<P>,
  rules: PlacementRules,
  options: SolveOptions,
): Promise<PenultSource<P>> {
  const [order, tick] = [chooseOrder(rules), makeTick(options)];
  const paths = await penultPaths(rules, order, new Budget(options.maxMemory), tick);
  const budget = new Budget(options.maxMemory);
  budget.spend(paths.reduce((sum, links) => sum + links.byteLength, 0));
  const symmetries = rules.symmetries.map((images) =>
    order.pointAt.map((point) => order.levelOf[images[point]]),
  );
  const { members, classes } = await countClasses(paths, symmetries, budget, tick);
  let levelsAt: ReturnType<typeof pathFinder> | undefined;
  return {
    sizes: members.flatMap((total, tokens) =>
      total > 0n ? [{ tokens, total, classes: classes[tokens] }] : [],
    ),
    penultAt(tokens, rank) {
      levelsAt ??= pathFinder(paths, budget);
      return positionWith(
        game,
        levelsAt(tokens, rank).map((level) => order.pointAt[level]),
      );
    },
  };
}
