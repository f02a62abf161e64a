import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../../core/errors.ts';
import { Headline } from '../../board/headline.tsx';
import { keptWith } from '../../kept-games.ts';
import { go } from '../../navigation.ts';
import { createGame, exportGame, importGame, NOT_KEPT } from '../../own-games.ts';
import { Anchor, Icon, IconButton } from '../../parts/controls.tsx';
import { useDroppedFiles } from '../../parts/files.tsx';
import { Alert } from '../../parts/notice.tsx';
import type { Description } from '../../worker/catalogue.ts';
import type { Reference } from '../../worker/context.ts';
import type { Asked } from '../../workers.ts';
import { Comparison } from './comparison.tsx';
import { useDraft, type RulesDraft } from './draft.ts';
import { Findings } from './findings.tsx';
import { Reminders } from './reminders.tsx';
import { RulesEditor } from './rules-editor.tsx';
import { Trial } from './trial.tsx';

/** Whether the game is among the visitor's own, or how it gets there. */
function Keeping({ draft }: { draft: RulesDraft }): JSX.Element | null {
  if (draft.isEmpty) return null;
  return keptWith(draft.text) ? (
    <Anchor class="button quiet" to={{}}>
      <Icon name="tick" /> In your games
    </Anchor>
  ) : (
    <button class="quiet" title="Any edit keeps it too" onClick={draft.keepNow}>
      <Icon name="plus" /> Keep a copy
    </button>
  );
}

function NoRulesFile({
  description,
  onStart,
}: {
  description: Description;
  onStart: () => void;
}): JSX.Element {
  return (
    <section class="card column">
      <h3>{description.title} has no rules file to edit</h3>
      <p class="muted">
        It is not written in the language of rules files.
        {description.isBuiltIn && ' A game of your own can start from rules that come close to it.'}
      </p>
      <div class="row">
        <button class="primary" onClick={onStart}>
          {description.isBuiltIn ? 'Start a game from it' : 'Start a game of your own'}
        </button>
      </div>
    </section>
  );
}

interface DesignViewProps {
  readonly reference: Reference;
  /** Rules with a mistake have no description, and this view must still show them. */
  readonly described: Asked<Description>;
}

export function DesignView({ reference, described: { data, latest, fault } }: DesignViewProps): JSX.Element {
  const linked = reference.rules ?? latest?.text;
  const draft = useDraft(reference, linked ?? '');
  // A new game begins as a name, and that is no mistake.
  const isEmpty = linked !== undefined && /^\s*(name:.*\s*)?$/.test(draft.text);
  const [refusal, setRefusal] = useState<string>();
  const attempt = (work: Promise<unknown>): void =>
    void work.then(
      () => setRefusal(undefined),
      (error: unknown) => setRefusal(messageOf(error)),
    );
  useDroppedFiles(([file]) => attempt(importGame(file).then((game) => go({ ...game, view: 'design' }))));
  const start = ({ name, title, isBuiltIn }: Description): void =>
    attempt(
      isBuiltIn
        ? createGame(`After ${title.replace(/^The/, 'the')}`, name)
        : createGame('My game', undefined),
    );
  return (
    <div class="design">
      <div class="column">
        <Alert>{refusal ?? (draft.isRefused && `${NOT_KEPT} Download the rules, or copy the link.`)}</Alert>
        {linked === undefined ? (
          data && <NoRulesFile description={data} onStart={() => start(data)} />
        ) : (
          <>
            <RulesEditor
              text={draft.text}
              fault={draft.text === linked && !isEmpty ? fault : undefined}
              onChange={draft.edit}
              onLeave={draft.publish}
            >
              <Keeping draft={draft} />
              <IconButton
                icon="download"
                label="Download rules"
                disabled={isEmpty}
                onClick={() => void exportGame(draft.text)}
              />
            </RulesEditor>
            <Reminders />
          </>
        )}
        {data && data.options.length > 0 && !isEmpty && (
          <div class="comparison">
            <Comparison key={JSON.stringify(reference)} reference={reference} description={data} />
          </div>
        )}
      </div>
      <div class="column">
        {isEmpty ? (
          <div class="findings-headline">
            <Headline
              title="No rules yet"
              details={['Begin with a board. Suggest lists what can be written']}
            />
          </div>
        ) : (
          <Findings reference={reference} description={data} isFaulty={fault !== undefined}>
            <Trial reference={reference} description={data} />
          </Findings>
        )}
      </div>
    </div>
  );
}
