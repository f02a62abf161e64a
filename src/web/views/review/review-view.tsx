import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { go, link } from '../../navigation.ts';
import { sentence } from '../../parts/notice.tsx';
import { Pending } from '../../parts/pending.tsx';
import { freshSeed } from '../../seed.ts';
import { useAnswer } from '../../use-answer.ts';
import { solver } from '../../workers.ts';
import type { ViewProps } from '../view.ts';
import { RecordForm } from './record-form.tsx';
import { ReviewedGame } from './reviewed-game.tsx';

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
