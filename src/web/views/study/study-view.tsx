import type { ComponentType, JSX } from 'preact';
import { splitGameName } from '../../../core/definition.ts';
import type { ViewProps } from '../../board/stage.tsx';
import { STUDIED_GAMES } from '../../examples.ts';
import { STUDIES, type Study } from '../../link.ts';
import { amend, link } from '../../navigation.ts';
import { Anchor, Segments } from '../../parts/controls.tsx';
import { FiftyMoveSwitch } from '../../parts/switches.tsx';
import { Endings } from './endings.tsx';
import { Penults } from './penults.tsx';
import { Shapes } from './shapes.tsx';
import { Wandering } from './wandering.tsx';

const PAGES: Record<Study, { name: string; paper?: string; Shown: ComponentType<ViewProps> }> = {
  endings: { name: 'Endings', Shown: Endings },
  penults: { name: 'Penults', paper: 'The Penults of Tak', Shown: Penults },
  shapes: { name: 'Shapes', paper: 'A rule that cannot see whose turn it is', Shown: Shapes },
  wandering: { name: 'Wandering', paper: 'A win is not a way of winning', Shown: Wandering },
};

export function StudyView(props: ViewProps): JSX.Element {
  const { name, impartial, board } = props.description;
  const own = STUDIES.find(
    (study) => study !== 'endings' && splitGameName(STUDIED_GAMES[study].game).name === name,
  );
  const hasKinds = (board?.pieces.length ?? 0) > 2;
  const { study = own ?? (impartial ? 'penults' : hasKinds ? 'endings' : 'wandering') } = link.value;
  const { paper, Shown } = PAGES[study];
  const studied = study === 'endings' ? undefined : STUDIED_GAMES[study];
  return (
    <div class="study column">
      <Segments<Study>
        label="Study"
        choices={STUDIES.map((choice) => [choice, PAGES[choice].name])}
        isChosen={(choice) => choice === study}
        onChoose={(choice) => amend({ study: choice, seed: undefined })}
      />
      {props.description.quietLimit && <FiftyMoveSwitch description={props.description} />}
      <Shown {...props} />
      {studied && (
        <p class="muted small">
          After “{paper}”, which studies{' '}
          <Anchor to={{ game: studied.game, view: 'study', study }}>{studied.title}</Anchor>.
        </p>
      )}
    </div>
  );
}
