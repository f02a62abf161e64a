import type { JSX } from 'preact';
import { turningSentences } from '../../../analysis/estimate/words.ts';
import { outlookChart } from '../../../pictures/estimate-charts.ts';
import type { ViewProps } from '../../board/stage.tsx';
import { Anchor } from '../../parts/controls.tsx';
import { Chart, Figure } from '../../parts/figure.tsx';
import type { Outlook as Estimates } from '../../worker/estimates.ts';

/** The plies that no search has proved, by estimate. Each likely turning point opens on the board. */
export function Outlook({
  reference,
  description,
  outlook,
}: ViewProps & { outlook: Estimates }): JSX.Element {
  const { position, moves, turningPoints, plies } = outlook;
  return (
    <Figure
      title="Estimate by ply"
      about={`The moves up to ply ${plies.length - 1} are not proved good or bad, so these are only estimates.`}
      picture={() => outlookChart(description, outlook)}
    >
      <Chart
        label="The estimate after each ply"
        draw={(width) => outlookChart(description, outlook, { width })}
      />
      {turningSentences(outlook, description.players).map((remark, i) => (
        <p class="small">
          {remark}{' '}
          <Anchor to={{ ...reference, position, moves, ply: (turningPoints.at(i)?.ply ?? 1) - 1 }}>
            Open on the board
          </Anchor>
        </p>
      ))}
    </Figure>
  );
}
