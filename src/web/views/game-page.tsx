import type { ComponentType, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { splitGameName } from '../../core/definition.ts';
import type { ViewProps } from '../board/stage.tsx';
import { OWN_NAME, VIEWS, type View } from '../link.ts';
import { link } from '../navigation.ts';
import { Anchor, Icon } from '../parts/controls.tsx';
import { shownVariant } from '../parts/figure.tsx';
import { Breakdown, isBreakdown, Notice, sentence, SlowRules } from '../parts/notice.tsx';
import { onDemand } from '../parts/on-demand.tsx';
import { linkTo } from '../place.ts';
import type { Description } from '../worker/catalogue.ts';
import type { Reference } from '../worker/context.ts';
import type { WorkerFault } from '../worker/questions.ts';
import { reader, solver, useAnswer } from '../workers.ts';
import { BoardView } from './board-view.tsx';

const RulesDialog = onDemand(async () => (await import('../parts/rules-dialog.tsx')).RulesDialog);
const DesignView = onDemand(async () => (await import('./design/design-view.tsx')).DesignView);
const GAME_VIEWS: Record<Exclude<View, 'design'>, ComponentType<ViewProps>> = {
  board: BoardView,
  play: onDemand(async () => (await import('./play/play-view.tsx')).PlayView),
  review: onDemand(async () => (await import('./review/review-view.tsx')).ReviewView),
  study: onDemand(async () => (await import('./study/study-view.tsx')).StudyView),
};

interface HeadingProps {
  readonly reference: Reference;
  readonly description: Description | undefined;
  readonly isFaulty: boolean;
}

function Heading({ reference, description, isFaulty }: HeadingProps): JSX.Element {
  // Rules with a mistake have no description, but may well have a name.
  const named = useAnswer(reader, 'titleOf', isFaulty ? reference.rules : undefined);
  const [isOpen, setOpen] = useState(false);
  useEffect(() => void (shownVariant.value = description), [description]);
  const { view } = link.value;
  const changed =
    description?.options.filter((option) => description.settings[option.name] !== option.default) ?? [];
  return (
    <header class="game-heading">
      <div class="row">
        <h1>{named.data ?? description?.title ?? named.latest ?? '\u00a0'}</h1>
        {changed.map(({ name }) => (
          <span class="tag">
            {name === description!.bareOption ? '' : `${name}=`}
            {description!.settings[name]}
          </span>
        ))}
        {description?.quietLimit && (
          <span class="tag">
            {description.isUnderFiftyMoveRule ? 'fifty-move rule' : `quiet-limit=${description.quietLimit}`}
          </span>
        )}
        {reference.rules !== undefined && splitGameName(reference.game).name !== OWN_NAME && (
          <span class="tag">edited</span>
        )}
        {description && (
          <button class="quiet" onClick={() => setOpen(true)}>
            <Icon name="options" />
            <span>Rules{description.options.length > 0 && <span class="wide"> and options</span>}</span>
          </button>
        )}
      </div>
      <nav class="tabs" aria-label="Views">
        {VIEWS.map((name) => (
          <Anchor to={linkTo(name)} isCurrent={name === (view ?? 'board')}>
            {sentence(name)}
          </Anchor>
        ))}
      </nav>
      {isOpen && (
        <RulesDialog reference={reference} actions={[[view, 'Done']]} onClose={() => setOpen(false)} />
      )}
    </header>
  );
}

function Unopened({
  fault: { message, place },
  reference,
}: {
  fault: WorkerFault;
  reference: Reference;
}): JSX.Element {
  const where = place?.line === undefined ? '' : `Line ${place.line} of its rules: `;
  return (
    <Notice title="This link’s game cannot be opened" message={where + message}>
      {reference.rules !== undefined && (
        <Anchor class="button primary" to={{ ...reference, view: 'design' }}>
          Mend the rules
        </Anchor>
      )}
      <Anchor class="button" to={{}}>
        See all games
      </Anchor>
    </Notice>
  );
}

export function GamePage({ reference }: { reference: Reference }): JSX.Element {
  const { view = 'board' } = link.value;
  const described = useAnswer(reader, 'describe', reference);
  const { latest, fault } = described;
  // The switch for the fifty-move rule changes the variant but not the board, and must not vanish under the finger.
  const isSameBoard =
    latest?.hasClock && reference.rules === undefined && splitGameName(reference.game).name === latest.name;
  const description = isSameBoard ? latest : described.data;
  // The solver loads the game and its engines while the reader describes it.
  useEffect(() => void solver.ask('prepare', reference), []);
  useEffect(() => {
    document.title = latest ? `${latest.title}: ${sentence(view)} · Retrosolve` : 'Retrosolve';
    return () => void (document.title = 'Retrosolve');
  }, [latest, view]);
  if (fault && isBreakdown(fault)) return <Breakdown fault={fault} />;
  if (fault && (view !== 'design' || reference.rules === undefined))
    return <Unopened fault={fault} reference={reference} />;
  const Shown = view === 'design' ? undefined : GAME_VIEWS[view];
  return (
    <>
      <Heading reference={reference} description={latest} isFaulty={fault !== undefined} />
      {Shown ? (
        description && <Shown reference={reference} description={description} />
      ) : (
        <DesignView reference={reference} described={described} />
      )}
      <SlowRules />
    </>
  );
}
