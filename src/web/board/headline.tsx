import type { JSX } from 'preact';
import { grundyText } from '../../core/game.ts';
import { clause } from '../../text/words.ts';
import { amend, link } from '../navigation.ts';
import { Breakdown, isBreakdown, Notice, sentence } from '../parts/notice.tsx';
import type { Assessment } from '../worker/assessment.ts';
import type { WorkerFault } from '../worker/questions.ts';
import type { BoardState } from '../worker/situation.ts';

/** Whose turn it is, or why it is nobody's. */
export function turnText({ side, chooser, ending }: BoardState, players: readonly string[]): string {
  if (ending) return sentence(ending.reason);
  return chooser === side
    ? `${players[side]} to move`
    : clause(players[chooser], `chooses ${players[side]}’s move`);
}

/** The verdict on a position, with its Grundy value where it has one. */
export function verdictDetails({
  value,
  deadlock,
  notes,
  search,
  moves,
}: Assessment): (string | undefined)[] {
  const likeliest = value ? undefined : moves.find(({ estimate }) => estimate?.playouts);
  return [
    !value && search?.refusal ? 'Too large for a table here' : undefined,
    likeliest && `By estimate, ${likeliest.move} looks best`,
    deadlock,
    value?.grundy === undefined ? undefined : `Grundy value ${grundyText(value.grundy)}`,
    ...notes,
  ];
}

interface HeadlineProps {
  readonly title: string;
  readonly details: readonly (string | undefined)[];
}

/** Screen readers announce it whenever it changes. */
export function Headline({ title, details }: HeadlineProps): JSX.Element {
  const [main, aside] = title.split(/(?=\([^(]*\)$)|(?<=, )(?=with a reset )/);
  const sentences = details
    .filter((detail) => detail !== undefined)
    .map((detail) => sentence(detail).replace(/[^.?!]$/, '$&.'));
  return (
    <div role="status">
      <h2 class="verdict">
        {main}
        {aside && <small class={aside.length > 16 ? 'long' : undefined}>{aside}</small>}
      </h2>
      <p class="muted">{sentences.join(' ')}</p>
    </div>
  );
}

export function BrokenLine({ fault }: { fault: WorkerFault }): JSX.Element {
  if (isBreakdown(fault)) return <Breakdown fault={fault} />;
  if (fault.code === 'interrupted')
    return <Notice title="This position is not shown" message={fault.message} />;
  const ply = fault.code === 'bad-move' ? fault.place?.line : undefined;
  const subject = fault.code === 'bad-move' ? 'moves cannot be played' : 'position cannot be set up';
  return (
    <Notice title={`This link’s ${subject}`} message={fault.message}>
      {ply !== undefined && (
        <button
          class="primary"
          onClick={() => amend({ moves: link.value.moves?.slice(0, ply - 1), ply: undefined })}
        >
          Go to the position before it
        </button>
      )}
      <button onClick={() => amend({ position: undefined, moves: undefined, ply: undefined })}>
        Go to the start
      </button>
    </Notice>
  );
}
