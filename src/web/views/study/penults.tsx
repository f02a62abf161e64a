import type { JSX } from 'preact';
import { barChart } from '../../../pictures/charts.ts';
import type { Picture } from '../../../pictures/svg.ts';
import type { PenultCensus } from '../../../studies/penults/census.ts';
import { counted, formatCount, listed } from '../../../text/words.ts';
import { Headline } from '../../board/headline.tsx';
import type { ViewProps } from '../../board/stage.tsx';
import { amend, freshSeed, link } from '../../navigation.ts';
import { Chart, Figure, Sheet } from '../../parts/figure.tsx';
import { Pending } from '../../parts/notice.tsx';
import type { PenultSheet } from '../../worker/study/penults.ts';
import { solver, useAnswer } from '../../workers.ts';

const DEFINITION =
  'In a penult the game is not over, but the player to move loses within two plies whatever the move';

function sizeChart({ sizes }: PenultCensus, width?: number): Picture {
  const points = sizes.map(({ tokens, total }) => ({
    x: tokens,
    y: Number(total),
    note: `${counted(total, 'penult')} of ${counted(tokens, 'token')}`,
  }));
  const counts = points.map(({ y }) => y);
  return barChart({
    series: [{ colour: 'win', points }],
    x: { label: 'Tokens on the board' },
    y: { log: Math.max(...counts) > 100 * Math.min(...counts) },
    width,
    height: 170,
  });
}

function sizesSentence({ sizes, gaps }: PenultCensus): string | undefined {
  if (sizes.length < 2) return undefined;
  const range = `from ${sizes[0].tokens} to ${sizes.at(-1)!.tokens} tokens`;
  return gaps.length === 0
    ? `Every size occurs ${range}`
    : `They have ${range}, but never ${listed(gaps, 'or')}`;
}

function isSample({ exhibits, classes }: PenultSheet): boolean {
  return exhibits.length < classes;
}

function sheetNote(sheet: PenultSheet): string {
  const counts = `${counted(sheet.total, 'penult')} in ${counted(sheet.classes, 'class')}`;
  return isSample(sheet) ? `${counts}, of which ${sheet.exhibits.length} are shown.` : `${counts}.`;
}

export function Penults({ reference }: ViewProps): JSX.Element {
  const { data, fault } = useAnswer(solver, 'penults', { ...reference, seed: link.value.seed ?? 1 });
  if (!data) return <Pending fault={fault} title="Counting penults" command="penults" />;
  const { census, sheets } = data;
  const title =
    census.total === census.classes
      ? counted(census.total, 'penult')
      : `${counted(census.total, 'penult')}, ${formatCount(census.classes)} up to symmetry`;
  return (
    <>
      <div class="lead">
        <div class="column">
          <Headline title={title} details={[DEFINITION, sizesSentence(census)]} />
          {sheets.some(isSample) && (
            <div class="row">
              <button onClick={() => amend({ seed: freshSeed() })}>Show others</button>
            </div>
          )}
        </div>
        {census.sizes.length > 1 && (
          <Figure title="Penults by size" picture={() => sizeChart(census)}>
            <Chart label="The number of penults of each size" draw={(width) => sizeChart(census, width)} />
          </Figure>
        )}
      </div>
      {sheets.map((sheet) => (
        <Sheet
          reference={reference}
          title={sheet.tokens === undefined ? 'Penults' : `Penults of ${counted(sheet.tokens, 'token')}`}
          about={sheetNote(sheet)}
          exhibits={sheet.exhibits}
        />
      ))}
    </>
  );
}
