import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Sweep, SweepRow } from '../../../analysis/sweep/sweep.ts';
import { figureRows, gridsOf, isSolved, remedyRows, resultText } from '../../../analysis/sweep/words.ts';
import { variantName } from '../../../core/definition.ts';
import { allSettings, settingsText } from '../../../core/options.ts';
import { sweepPicture } from '../../../pictures/sweep-picture.ts';
import { counted } from '../../../text/words.ts';
import type { ViewProps } from '../../board/stage.tsx';
import { amend, link } from '../../navigation.ts';
import { Anchor, Segments } from '../../parts/controls.tsx';
import { Figure, Rows } from '../../parts/figure.tsx';
import { Pending } from '../../parts/notice.tsx';
import { solver, useAnswer } from '../../workers.ts';

const MAX_SETTINGS = 64;

function Results({ reference, description, sweep }: ViewProps & { sweep: Sweep }): JSX.Element {
  const cell = (row: SweepRow): ComponentChildren => (
    <Anchor
      class={`result ${isSolved(row) ? row.value : ''}`}
      to={{ ...reference, game: variantName(description, { ...sweep.fixed, ...row.options }) }}
    >
      {resultText(sweep, row)}
    </Anchor>
  );
  const grids = gridsOf(sweep).map(({ facet, down, across, cells }) => (
    <>
      <p class="eyebrow">{settingsText(facet)}</p>
      <Rows
        label={`${down.option} against ${across.option}`}
        rows={[
          [down.option, ...across.settings.map((setting) => `${across.option}=${setting}`)],
          ...cells.map((line, i) => [down.settings[i], ...line.map(cell)]),
        ]}
      />
    </>
  ));
  const [heads, ...figures] = figureRows(sweep);
  const result = Object.keys(sweep.rows[0].options).length;
  const remedies = remedyRows(sweep);
  return (
    <>
      {grids.length > 0 ? (
        grids
      ) : (
        <Rows
          label="Variants"
          rows={[
            heads,
            ...figures.map((row: ComponentChildren[], i) => row.with(result, cell(sweep.rows[i]))),
          ]}
        />
      )}
      {remedies.length > 0 && <Rows label="Remedies" rows={[['Unfair', 'Drawn with'], ...remedies]} />}
    </>
  );
}

export function Comparison({ reference, description }: ViewProps): JSX.Element | null {
  const counts = new Map(
    description.options.map((option) => [option.name, allSettings(option, MAX_SETTINGS)?.length]),
  );
  const names = [...counts.keys()].filter((name) => counts.get(name) !== undefined);
  const { over } = link.value;
  const [chosen, setChosen] = useState<readonly string[]>([]);
  useEffect(() => setChosen(names.filter((name) => over?.includes(name))), [over?.join()]);
  const { data: sweep, fault } = useAnswer(solver, 'compare', over && { ...reference, over });
  if (names.length === 0) return null;
  const variants = chosen.reduce((product, name) => product * counts.get(name)!, 1);
  return (
    <Figure
      title="Compare variants"
      about="Choose options, and every combination of their settings is solved."
      picture={sweep && (() => sweepPicture(sweep))}
      isTitled
    >
      <div class="column">
        <div class="row">
          <Segments
            label="Options to vary"
            choices={names.map((name) => [name, name])}
            isChosen={(name) => chosen.includes(name)}
            onChoose={(name) =>
              setChosen(names.filter((other) => chosen.includes(other) !== (other === name)))
            }
          />
          <button
            class="primary"
            disabled={over !== undefined && !sweep && !fault}
            onClick={() => ((solver.isHalted.value = false), amend({ over: chosen }))}
          >
            {chosen.length === 0 ? 'Solve the nearest variants' : `Solve ${counted(variants, 'variant')}`}
          </button>
        </div>
        {sweep ? (
          <Results reference={reference} description={description} sweep={sweep} />
        ) : (
          over && <Pending fault={fault} />
        )}
      </div>
    </Figure>
  );
}
