import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { lineChart } from '../../../pictures/charts.ts';
import { boardGeometry } from '../../../pictures/geometry.ts';
import type { Picture } from '../../../pictures/svg.ts';
import { counted, formatCount } from '../../../text/words.ts';
import { Headline } from '../../board/headline.tsx';
import { groundPicture, layersOf, Pieces } from '../../board/pieces.tsx';
import type { ViewProps } from '../../board/stage.tsx';
import { amend, freshSeed, link } from '../../navigation.ts';
import { Anchor, Icon } from '../../parts/controls.tsx';
import { Chart, Figure, Markup, Rows } from '../../parts/figure.tsx';
import { Pending } from '../../parts/notice.tsx';
import type { Course, Race, CourseStep, Trial } from '../../worker/study/wandering.ts';
import { solver, useAnswer } from '../../workers.ts';

const MILLISECONDS_A_PLY = 380;
const RUNNERS = [
  { winner: 'outcome', name: 'Reads outcomes', colour: 'orange' },
  { winner: 'distance', name: 'Reads distances', colour: 'blue' },
] as const;

function raceChart(race: Race, width?: number, current?: number): Picture {
  const series = RUNNERS.map(({ winner, name, colour }) => {
    const { steps } = race[winner];
    const marked = current === undefined ? -1 : Math.min(current, steps.length - 1);
    const points = steps.map(({ plies }, x) => ({ x, y: plies, label: x === marked ? ' ' : undefined }));
    return { name, colour, points };
  });
  const axes = { x: { label: 'Plies played', from: 0 }, y: { label: 'Plies still needed', from: 0 } };
  return lineChart({ series, ...axes, width, height: 280 });
}

function StillBoard({
  description: { board, players },
  step,
}: Pick<ViewProps, 'description'> & { step: CourseStep }): JSX.Element {
  if (!board) return <output>{step.position}</output>;
  const view = { coordinates: false, numbered: false };
  const geometry = boardGeometry(board.layout, view);
  const { drawn, standing } = layersOf(board.layout, step.contents);
  return (
    <svg
      class="drawing"
      viewBox={`0 0 ${geometry.width} ${geometry.height}`}
      role="img"
      aria-label={step.position}
    >
      <Markup body={groundPicture(board, { ...view, contents: drawn, players }).body} />
      <Pieces contents={standing} geometry={geometry} players={players} />
    </svg>
  );
}

function Runner({
  reference,
  description,
  name,
  course: { steps, moves },
  ply,
}: ViewProps & { name: string; course: Course; ply: number }): JSX.Element {
  const reached = Math.min(ply, moves.length);
  const { plies } = steps[reached];
  return (
    <section class="card runner">
      <h3>{name}</h3>
      <p class="muted small">
        {plies === 0 ? `Won in ${counted(reached, 'ply')}` : `${counted(plies, 'ply')} to go`}
      </p>
      <Anchor to={{ ...reference, position: steps[0].position, moves, ply: reached }}>
        <StillBoard description={description} step={steps[reached]} />
      </Anchor>
    </section>
  );
}

/** The two games side by side, on one clock. */
function RaceTrack({ race, ...props }: ViewProps & { race: Race }): JSX.Element {
  const [ply, setPly] = useState(0);
  const [isStarted, setStarted] = useState(false);
  const last = Math.max(race.outcome.moves.length, race.distance.moves.length);
  const isRunning = isStarted && ply < last;
  useEffect(() => {
    if (!isRunning) return undefined;
    const timer = setTimeout(() => setPly(ply + 1), MILLISECONDS_A_PLY);
    return () => clearTimeout(timer);
  }, [isRunning, ply]);

  function toggle(): void {
    setStarted(!isRunning);
    if (ply === last) setPly(0);
  }

  return (
    <div class="race">
      {RUNNERS.map(({ winner, name }) => (
        <Runner {...props} name={name} course={race[winner]} ply={ply} />
      ))}
      <div class="row clock">
        <button class="primary" onClick={toggle}>
          <Icon name={isRunning ? 'pause' : 'run'} /> {isRunning ? 'Pause' : 'Watch'}
        </button>
        <input
          type="range"
          aria-label="Ply"
          max={last}
          value={ply}
          onInput={({ currentTarget }) => (setStarted(false), setPly(currentTarget.valueAsNumber))}
        />
        <span class="muted small">Ply {ply}</span>
        <button onClick={() => amend({ seed: freshSeed() })}>Again</button>
      </div>
      <Figure title="Distance by ply" picture={() => raceChart(race)}>
        <Chart
          label="The distance to the end after each ply, for both winners"
          draw={(width) => raceChart(race, width, ply)}
        />
      </Figure>
    </div>
  );
}

const WINNERS = { outcome: 'Reads outcomes', distance: 'Reads distances' };
const DEFENDERS = { longest: 'Resists', random: 'Random' };

function titleOf({ outcome: { steps, moves }, distance }: Race): string {
  const played = counted(moves.length, 'ply');
  if (steps.at(-1)!.plies > 0) return `Still winning after ${played}, and not done`;
  return moves.length > distance.moves.length
    ? `The wanderer finishes, but takes ${played}`
    : 'Here the wanderer is just as fast';
}

function Trials({ trials }: { trials: readonly Trial[] }): JSX.Element {
  const [{ games, cap, minDepth }] = trials;
  const rows = trials.map(({ winner, defender, finished, median }) => [
    WINNERS[winner],
    DEFENDERS[defender],
    formatCount(finished),
    median === null ? '–' : counted(Math.round(median), 'move'),
  ]);
  return (
    <Figure
      title={`${formatCount(games)} games each`}
      about={`They begin at wins in ${counted(minDepth, 'move')} or more, and are given up after ${formatCount(cap)} moves of the winner.`}
    >
      <Rows label="Games finished" rows={[['Winner', 'Defender', 'Finished', 'Median'], ...rows]} />
    </Figure>
  );
}

export function Wandering({ reference, description }: ViewProps): JSX.Element {
  const { seed = 1, position, moves, ply } = link.value;
  const hasLine = position !== undefined || moves?.slice(0, ply).length;
  const { data: race, fault } = useAnswer(solver, 'race', { ...reference, position, moves, ply, seed });
  const { latest: trials, fault: trialsFault } = useAnswer(solver, 'trials', race && reference);
  if (!race) return <Pending fault={fault} command="progress playouts" />;
  const details = [
    hasLine && !race.isOfLine
      ? 'The position on the board has no win to play out, so this is one of the longest'
      : undefined,
    race.isOfLine ? `From the position on the board: ${race.verdict}` : race.verdict,
    'Two winners play it out against the longest defence',
    'One reads only outcomes: it finishes if it can, and otherwise makes any move that keeps the win',
    'The other reads distances',
  ];
  return (
    <>
      <Headline title={titleOf(race)} details={details} />
      <RaceTrack reference={reference} description={description} race={race} />
      {race.isOfLine && (
        <p>
          <Anchor to={{ ...reference, view: 'study', study: 'wandering' }}>
            Race from one of the longest wins
          </Anchor>
        </p>
      )}
      {trialsFault && <Pending fault={trialsFault} command="progress playouts" />}
      {trials && trials.length > 0 && <Trials trials={trials} />}
    </>
  );
}
