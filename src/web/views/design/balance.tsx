import type { JSX } from 'preact';
import { balanceRows, endingRows, leaningText, methodSentence } from '../../../analysis/estimate/words.ts';
import { estimatePicture } from '../../../pictures/estimate-charts.ts';
import type { ViewProps } from '../../board/stage.tsx';
import { Figure, Rows, variantLabel } from '../../parts/figure.tsx';
import { Alert, sentence } from '../../parts/notice.tsx';
import { solver, useAnswer } from '../../workers.ts';

/** How games between strong players come out, where the start has no value. It sharpens as more are played. */
export function Balance({ reference, description }: ViewProps): JSX.Element {
  const { data, fault } = useAnswer(solver, 'balance', reference, {
    goesOn: ({ isFinished }) => !isFinished,
  });
  const { estimate, isFinished } = data ?? {};
  const isRunning = !isFinished && !fault && !solver.isHalted.value;
  return (
    <Figure
      title="Estimated verdict"
      about={
        estimate &&
        `${methodSentence(estimate)} It is no proof.${isRunning ? ' More games are being played.' : ''}`
      }
      picture={estimate && (() => estimatePicture(estimate, variantLabel(description)))}
      isTitled
    >
      {fault && <Alert>{sentence(fault.message)}</Alert>}
      {estimate ? (
        <div class="column">
          <p class="verdict estimate">{sentence(leaningText(estimate, estimate.sides))}</p>
          <Rows label="Balance" rows={[['', 'Estimate'], ...balanceRows(estimate)]} />
          <Rows label="How the games end" rows={endingRows(estimate)} />
        </div>
      ) : (
        <p class="muted">{isRunning ? 'Playing the first games…' : 'No game ended in time.'}</p>
      )}
    </Figure>
  );
}
