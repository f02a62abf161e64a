import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import type { ViewProps } from '../../board/stage.tsx';
import { freshSeed, go, link } from '../../navigation.ts';
import { FileButton, readText, useDroppedFiles } from '../../parts/files.tsx';
import { Alert, Pending, sentence } from '../../parts/notice.tsx';
import { FiftyMoveSwitch } from '../../parts/switches.tsx';
import { reader, solver, useAnswer } from '../../workers.ts';
import { Omissions } from './omissions.tsx';
import { Outlook } from './outlook.tsx';
import { GameChoice, ReviewedGame } from './reviewed-game.tsx';

/** A record goes into the link, and browsers refuse links of over 2 MB. */
const MAX_BYTES = 2 ** 20;

interface RecordFormProps {
  readonly initial: string;
  /** Why the initial text could not be reviewed. */
  readonly fault?: string;
  readonly onSubmit: (record: File) => void;
  readonly onSample: () => void;
}

/** Takes a record that is pasted or chosen. */
function RecordForm({ initial, fault, onSubmit, onSample }: RecordFormProps): JSX.Element {
  const [text, setText] = useState(initial);
  return (
    <form
      class="record-form column"
      onSubmit={(event) => (event.preventDefault(), onSubmit(new File([text], 'The record')))}
    >
      <div>
        <h2 class="verdict">Review a game</h2>
        <p class="muted">
          Paste its moves, or drop a record, or a PGN, PDN or SGF file, on this page. Each move gets its exact
          value, and each mistake its refutation. Nothing leaves your browser.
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
      <Alert>{fault}</Alert>
      <div class="row">
        <button class="primary" disabled={text.trim() === ''}>
          Review
        </button>
        <FileButton onFiles={([file]) => onSubmit(file)}>Open a file</FileButton>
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
  const { reference } = props;
  const subject = { ...reference, record, position, moves, number };
  /** The game for whose slow tables the visitor will wait. */
  const [awaited, setAwaited] = useState<string>();
  const isPatient = awaited === JSON.stringify(subject);
  const { data: review, fault } = useAnswer(
    solver,
    'review',
    isGiven ? { ...subject, isPatient } : undefined,
  );
  const { data: titles = [] } = useAnswer(
    reader,
    'gameTitles',
    record === undefined ? undefined : { ...reference, record },
  );
  const isEmpty = review !== undefined && review.position === undefined;
  const outlook = review?.outlook && <Outlook {...props} outlook={review.outlook} />;
  const objection =
    isEmpty && !outlook
      ? [...review.faults, ...review.sentences].join(' ')
      : fault?.code.startsWith('bad-')
        ? sentence(fault.message)
        : undefined;
  const omissions = review && (
    <Omissions review={review} onSolve={() => setAwaited(JSON.stringify(subject))} />
  );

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

  const [refusal, setRefusal] = useState<string>();
  useEffect(() => setRefusal(undefined), [record, number]);
  async function take(file: File): Promise<void> {
    try {
      const text = await readText(file, MAX_BYTES, '"retrosolve annotate" reads longer files.');
      setChoosing(false);
      setRefusal(undefined);
      go({ ...props.reference, view: 'review', record: text });
    } catch (error) {
      setRefusal(messageOf(error));
    }
  }
  useDroppedFiles(([file]) => void take(file));

  if (seed !== undefined) return <Pending fault={sample.fault} />;
  const title = (
    <div class="row record-title">
      <GameChoice titles={titles} />
      <span class="spacer" />
      <button onClick={() => setChoosing(true)}>Another record</button>
    </div>
  );
  if (!isGiven || isChoosing || objection)
    return (
      <div class="column">
        {objection && titles.length > 1 && (
          <div class="row">
            <GameChoice titles={titles} />
            <span class="muted">This game cannot be reviewed, but another of the record may.</span>
          </div>
        )}
        {objection && props.description.quietLimit && <FiftyMoveSwitch description={props.description} />}
        {isEmpty && omissions}
        <RecordForm
          key={record}
          initial={record ?? moves.join('\n')}
          fault={refusal ?? objection}
          onSubmit={(file) => void take(file)}
          onSample={() => setSeed(freshSeed())}
        />
      </div>
    );
  return (
    <>
      <Alert>{refusal}</Alert>
      {review && !isEmpty ? (
        <ReviewedGame {...props} review={review}>
          {title}
          {omissions}
          {outlook}
        </ReviewedGame>
      ) : (
        <div class="column unreviewed">
          {title}
          {omissions ?? <Pending fault={fault} />}
          {outlook && review.faults.map((message) => <Alert>{message}</Alert>)}
          {outlook}
          {isPatient && fault && (
            <div class="row">
              <button onClick={() => (setAwaited(undefined), (solver.isHalted.value = false))}>
                Review without it
              </button>
            </div>
          )}
        </div>
      )}
    </>
  );
}
