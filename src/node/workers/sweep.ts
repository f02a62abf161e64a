import workerpool from 'workerpool';
import { Surveyor } from '../../analysis/sweep/figures.ts';
import { VariantMaker } from '../../analysis/sweep/variant-maker.ts';
import type { GameSource } from '../../core/definition.ts';
import type { Settings } from '../../core/options.ts';
import { divertConsole } from '../console.ts';
import { loadDefinition } from '../load-game.ts';
import { portableOptions } from '../solve.ts';
import type { NodeSweepOptions } from '../sweep.ts';

let surveyor: Surveyor;

divertConsole();
workerpool.worker({
  async open(source: GameSource, options: NodeSweepOptions) {
    const onWarning = (message: string): void => workerpool.workerEmit(message);
    const maker = new VariantMaker(await loadDefinition(source));
    surveyor = new Surveyor(maker, await portableOptions({ ...options, onWarning }));
  },
  survey: (settings: Settings) => surveyor.survey(settings),
});
