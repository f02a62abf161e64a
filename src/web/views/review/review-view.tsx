import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { decodeText } from '../../../text/decode.ts';
import { formatBytes } from '../../../text/words.ts';
import type { ViewProps } from '../../board/stage.tsx';
import { freshSeed, go, link } from '../../navigation.ts';
import { Icon } from '../../parts/controls.tsx';
import { Alert, Pending, sentence } from '../../parts/notice.tsx';
import { solver, useAnswer } from '../../workers.ts';
import { ReviewedGame } from './reviewed-game.tsx';

/** A record goes into the link, and browsers refuse links of over 2 MB. */
const MAX_BYTES = 2 ** 20;

interface RecordFormProps {
  readonly initial: string;
  /** Why the initial text could not be reviewed. */
  readonly fault?: string;
  readonly onSubmit: (record: string) => void;
  readonly onSample: () => void;
}

/** Takes a record that is pasted, chosen, or dropped anywhere on the page. */
function RecordForm({ initial, fault, onSubmit, onSample }: RecordFormProps): JSX.Element {
  const [text, setText] = useState(initial);
  const [refusal, setRefusal] = useState<string>();

  async function take(file: Blob | undefined): Promise<void> {
    if (!file) return;
    if (file.size <= MAX_BYTES) return onSubmit(decodeText(new Uint8Array(await file.arrayBuffer())));
    setRefusal(
      `This has ${formatBytes(file.size)}, and the page takes ${formatBytes(MAX_BYTES)}. "retrosolve annotate" reads longer files.`,
    );
  }

  useEffect(() => {
    function drop(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes('Files')) return;
      event.preventDefault();
      if (event.type === 'drop') void take(event.dataTransfer.files[0]);
    }
    const listening = new AbortController();
    for (const type of ['dragover', 'drop'] as const)
      addEventListener(type, drop, { signal: listening.signal });
    return () => listening.abort();
  });

  return (
    <form
      class="record-form column"
      onSubmit={(event) => (event.preventDefault(), void take(new Blob([text])))}
    >
      <div>
        <h2 class="verdict">Review a game</h2>
        <p class="muted">
          Paste its moves, or drop a record or a PGN file on this page. Each move gets its exact value, and
          each mistake its refutation. Nothing leaves your browser.
        </p>
      </div>
      <textarea
        class="notation"
        aria-label="Record"
        rows={9}
        placeholder="One move a line, or all on one. Move numbers, comments and several games are fine."
        autocapitalize="off"
        spellcheck={false}
        value={text}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <Alert>{refusal ?? fault}</Alert>
      <div class="row">
        <button class="primary" disabled={text.trim() === ''}>
          Review
        </button>
        <label class="button file">
          <Icon name="upload" /> Open a file
          <input type="file" onChange={({ currentTarget }) => void take(currentTarget.files?.[0])} />
        </label>
        <button type="button" class="quiet" onClick={onSample}>
          Try a sample game
        </button>
      </div>
    </form>
  );
}

/** Reviews the link's record, or else its moves. */
export function ReviewView(props: ViewProps): JSX.Element {
  const { record, position, moves = [], number = 1 } = link.value;
  const [isChoosing, setChoosing] = useState(false);
  const isGiven = record !== undefined || moves.length > 0;
  const subject = { ...props.reference, record, position, moves, number };
  const { data: review, fault } = useAnswer(solver, 'review', isGiven ? subject : undefined);
  const isEmpty = review !== undefined && review.position === undefined;
  const objection = isEmpty
    ? [...review.faults, ...review.sentences].join(' ')
    : fault?.code.startsWith('bad-')
      ? sentence(fault.message)
      : undefined;

  const [seed, setSeed] = useState<number>();
  const sample = useAnswer(
    solver,
    'sampleGame',
    seed === undefined ? undefined : { ...props.reference, seed },
  );
  useEffect(() => {
    if (!sample.data) return;
    setSeed(undefined);
    setChoosing(false);
    go({ ...props.reference, view: 'review', moves: sample.data });
  }, [sample.data]);

  function submit(text: string): void {
    setChoosing(false);
    go({ ...props.reference, view: 'review', record: text });
  }

  if (seed !== undefined) return <Pending fault={sample.fault} />;
  if (!isGiven || isChoosing || objection)
    return (
      <RecordForm
        initial={record ?? moves.join('\n')}
        fault={objection}
        onSubmit={submit}
        onSample={() => setSeed(freshSeed())}
      />
    );
  if (!review) return <Pending fault={fault} />;
  return <ReviewedGame {...props} review={review} onChoose={() => setChoosing(true)} />;
}
