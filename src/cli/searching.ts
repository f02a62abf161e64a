// What the commands that search have in common.
import type { Game } from '../core/game.ts';
import type { Player } from '../core/value.ts';
import { searchOptions, type NodeSearchOptions } from '../node/search.ts';
import { describeVerdict, type Verdict } from '../search/proof.ts';
import { withProver, type Prover } from '../search/prover.ts';
import { OUTCOME_STYLES, printError, styled } from './output.ts';
import { grundySuffix } from './report.ts';

export function verdictText<P>(game: Game<P>, verdict: Verdict, side: Player | undefined): string {
  return (
    styled(
      verdict.value === null ? 'dim' : OUTCOME_STYLES[verdict.value],
      describeVerdict(game, verdict, side),
    ) + grundySuffix(verdict)
  );
}

/** Does some work with a prover. Ctrl-C stores what has been found before it ends the command. */
export async function searching<P, Result>(
  game: Game<P>,
  options: NodeSearchOptions,
  work: (prover: Prover<P>) => Promise<Result>,
): Promise<Result> {
  return withProver(game, await searchOptions(options), async (prover) => {
    async function stop(signal: NodeJS.Signals): Promise<void> {
      await prover.save();
      if (options.save !== false)
        printError('stopped. The same command will go on from what has been proved.');
      process.kill(process.pid, signal);
    }
    const listener = (signal: NodeJS.Signals): void => void stop(signal);
    process.once('SIGINT', listener).once('SIGTERM', listener);
    try {
      return await work(prover);
    } finally {
      process.off('SIGINT', listener).off('SIGTERM', listener);
    }
  });
}
