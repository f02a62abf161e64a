import workerpool from 'workerpool';
import { VariantSolver } from '../../analysis/sweep/figures.ts';
import { VariantMaker } from '../../analysis/sweep/variants.ts';
import type { GameSource } from '../../core/definition.ts';
import type { Settings } from '../../core/options.ts';
import { divertConsole, exposeCollector } from '../machine.ts';
import { loadDefinition } from '../load-game.ts';
import { portableOptions } from '../solve.ts';
import type { NodeSweepOptions } from '../sweep.ts';

let solver: VariantSolver;

divertConsole();
exposeCollector();
workerpool.worker({
  async open(source: GameSource, options: NodeSweepOptions) {
    const onWarning = (message: string): void => workerpool.workerEmit(message);
    const maker = new VariantMaker(await loadDefinition(source));
    solver = new VariantSolver(maker, await portableOptions({ ...options, onWarning }));
  },
  figuresOf: (settings: Settings) => solver.figuresOf(settings),
});
