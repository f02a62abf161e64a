import { signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { SweepRow } from '../../../analysis/sweep/sweep.ts';
import {
  estimateRows,
  figureRows,
  gridsOf,
  isSolved,
  remedyRows,
  resultText,
} from '../../../analysis/sweep/words.ts';
import { variantName } from '../../../core/definition.ts';
import { allSettings, settingsText } from '../../../core/options.ts';
import { sweepPicture } from '../../../pictures/sweep-picture.ts';
import { counted } from '../../../text/words.ts';
import type { ViewProps } from '../../board/stage.tsx';
import { amend, link } from '../../navigation.ts';
import { Anchor, Segments } from '../../parts/controls.tsx';
import { Figure, Rows } from '../../parts/figure.tsx';
import { Command, Pending } from '../../parts/notice.tsx';
import type { Compared } from '../../worker/comparison.ts';
import type { Reference } from '../../worker/context.ts';
import { solver, useAnswer, type Asked } from '../../workers.ts';

const MAX_SETTINGS = 64;

/** The latest comparison, which outlasts a cancellation and a visit to one of its variants. */
const latest = signal<{ variant: string; over: string; compared: Compared } | undefined>(undefined);

/** Solves the variants one after another. Those of an earlier comparison of the same game are not solved again. */
function useComparison(reference: Reference, over: readonly string[] | undefined): Asked<Compared> {
  const variant = JSON.stringify(reference);
  const earlier = latest.value?.variant === variant ? latest.value : undefined;
  const compared = earlier && earlier.over === over?.join() ? earlier.compared : undefined;
  const known = earlier?.compared.results ?? {};
  const { data, fault } = useAnswer(
    solver,
    'compare',
    over && compared?.left !== 0 ? { ...reference, over, known } : undefined,
  );
  useEffect(() => {
    if (data) latest.value = { variant, over: over!.join(), compared: data };
  }, [data]);
  return { data: compared, fault };
}

function Results({
  reference,
  description,
  compared: { sweep, left },
}: ViewProps & { compared: Compared }): JSX.Element {
  const cell = (row: SweepRow): ComponentChildren => (
    <Anchor
      class={`result ${isSolved(row) ? row.value : row.estimate ? 'estimate' : ''}`}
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
  const remedies = left === 0 ? remedyRows(sweep) : [];
  const estimates = estimateRows(sweep);
  const refused = sweep.rows.filter((row) => !isSolved(row) && row.searched);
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
      {estimates.length > 0 && <Rows label="Estimates" rows={estimates} />}
      {refused.length > 0 && (
        <p class="muted small">
          Too large for a table in this tab, and so only searched and estimated for a few seconds:{' '}
          {counted(refused.length, 'variant')}.{' '}
          <Command command={['sweep', ...sweep.axes.map(({ option }) => `--over ${option}`)].join(' ')} /> has
          more room.
        </p>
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
  const { data: compared, fault } = useComparison(reference, over);
  const sweep = compared?.left === 0 ? compared.sweep : undefined;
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
        {over && !sweep && <Pending fault={fault} />}
        {compared && <Results reference={reference} description={description} compared={compared} />}
      </div>
    </Figure>
  );
}
