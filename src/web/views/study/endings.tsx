import type { JSX, TargetedSubmitEvent } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { counted, formatCount } from '../../../text/words.ts';
import type { ViewProps } from '../../board/stage.tsx';
import { Anchor } from '../../parts/controls.tsx';
import { Drawing, Figure } from '../../parts/figure.tsx';
import { Alert, Pending, sentence } from '../../parts/notice.tsx';
import type { Reference } from '../../worker/context.ts';
import type { SolvedEnding } from '../../worker/study/endings.ts';
import { solver, useAnswer } from '../../workers.ts';
import { percent } from '../design/report.ts';

/** So many are solved at first, and for each press of the button. */
const BATCH = 6;

function Entry({ reference, ending }: { reference: Reference; ending: SolvedEnding }): JSX.Element {
  const { material, game, counts, longest } = ending;
  return (
    <li style={{ '--width': `${longest?.picture.width ?? 160}px` }}>
      <Anchor to={{ ...reference, game, position: longest?.position }}>
        {longest && <Drawing picture={longest.picture} label={longest.position} />}
        <b>{material}</b>
        {!counts
          ? 'Too large for this tab'
          : counts.longestWin === null
            ? 'The player to move never wins'
            : `The longest win takes ${counted(counts.longestWin, 'ply')}`}
        {counts && (
          <span class="muted">
            {formatCount(counts.positions)} positions, {percent(counts.draw / counts.positions)} drawn
          </span>
        )}
      </Anchor>
    </li>
  );
}

/** The smallest endings, one after another, and any that is typed. Each opens on the board at its longest win. */
function Picker({ reference, description }: ViewProps): JSX.Element {
  const [listed, setListed] = useState<readonly SolvedEnding[]>([]);
  const [typed, setTyped] = useState<readonly SolvedEnding[]>([]);
  const [wanted, setWanted] = useState(BATCH);
  const [text, setText] = useState<string>();
  const material = text ?? (listed.length < wanted ? listed.length : undefined);
  const { data, fault } = useAnswer(
    solver,
    'ending',
    material === undefined ? undefined : { ...reference, material },
  );
  useEffect(() => {
    if (data && text === undefined) setListed([...listed, data]);
    else if (data) {
      setTyped([data, ...typed.filter((other) => other.material !== data.material)]);
      setText(undefined);
    }
  }, [data]);
  function take(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    solver.isHalted.value = false;
    setText(event.currentTarget.querySelector('input')!.value.trim() || undefined);
  }
  const letters =
    description.board?.pieces
      .filter(({ owner }) => owner === 0)
      .map(({ letter, name }) => `${letter.toUpperCase()} ${name}`) ?? [];
  if (data === null && listed.length + typed.length === 0)
    return <p class="card muted">{description.title} has no endings by material to list.</p>;
  return (
    <Figure
      title="Endings"
      about={`${description.players[0]}’s letters, a “v”, and then the opponent’s. They are ${letters.join(', ')}.`}
    >
      <div class="column endings">
        <form class="row" onSubmit={take}>
          <input
            aria-label="Material"
            placeholder={listed.at(-1)?.material}
            autocapitalize="off"
            spellcheck={false}
          />
          <button>Solve this ending</button>
        </form>
        {fault?.code.startsWith('bad-') ? (
          <Alert>{sentence(fault.message)}</Alert>
        ) : (
          material !== undefined && data === undefined && <Pending fault={fault} />
        )}
        <ul class="sheet">
          {[...typed, ...listed].map((one) => (
            <Entry reference={reference} ending={one} />
          ))}
        </ul>
        {material === undefined && (
          <div class="row">
            <button onClick={() => setWanted(wanted + BATCH)}>More endings</button>
          </div>
        )}
      </div>
    </Figure>
  );
}

export function Endings(props: ViewProps): JSX.Element {
  return <Picker key={JSON.stringify(props.reference)} {...props} />;
}
