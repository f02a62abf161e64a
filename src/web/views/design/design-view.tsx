import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { Headline } from '../../board/headline.tsx';
import { go } from '../../navigation.ts';
import { createGame, exportGame, importGame, inDesigner } from '../../own/actions.ts';
import { useAttempts } from '../../own/attempts.tsx';
import { isInBin } from '../../own/format.ts';
import { isRead, keepingFault } from '../../own/kept-games.ts';
import { Anchor, Icon, IconButton } from '../../parts/controls.tsx';
import { useDroppedFiles } from '../../parts/files.tsx';
import type { Description } from '../../worker/catalogue.ts';
import type { Reference } from '../../worker/context.ts';
import type { Asked } from '../../workers.ts';
import { Comparison } from './comparison.tsx';
import { useDraft, type RulesDraft } from './draft.ts';
import { Findings } from './findings.tsx';
import { Reminders } from './reminders.tsx';
import { RulesEditor } from './rules-editor.tsx';
import { Trial } from './trial.tsx';
import { Versions } from './versions.tsx';

/** Whether the game is among the visitor's own, or how it gets there, and its earlier versions. */
function Keeping({ draft: { own, text, isEmpty, edit } }: { draft: RulesDraft }): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  if (isEmpty) return null;
  if (!own || isInBin(own)) {
    return (
      <button class="quiet" title="Any edit keeps it too" onClick={() => edit(text)}>
        <Icon name="plus" /> <span>{own ? 'Take from the bin' : 'Keep a copy'}</span>
      </button>
    );
  }
  const hasVersions = own.history.some(({ rules }) => rules !== text);
  return (
    <>
      {!keepingFault.value && (
        <Anchor class="button quiet" to={{}}>
          <Icon name="tick" /> <span>In your games</span>
        </Anchor>
      )}
      <IconButton
        icon="history"
        label="Earlier versions"
        disabled={!hasVersions}
        onClick={() => setOpen(true)}
      />
      {isOpen && <Versions own={own} onClose={() => setOpen(false)} />}
    </>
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

export function DesignView({
  reference,
  described: { data, latest, fault },
}: DesignViewProps): JSX.Element | null {
  const linked = reference.rules ?? latest?.text;
  const draft = useDraft(reference, linked ?? '');
  // A new game begins as a name, and that is no mistake.
  const isEmpty = linked !== undefined && /^\s*(name:.*\s*)?$/.test(draft.text);
  const { attempt, outcome } = useAttempts();
  useDroppedFiles((files) =>
    attempt(...files.map((file) => async () => go(inDesigner(await importGame(file))))),
  );
  const start = ({ name, title, isBuiltIn }: Description): void =>
    attempt(() =>
      isBuiltIn
        ? createGame(`After ${title.replace(/^The/, 'the')}`, name)
        : createGame('My game', undefined),
    );
  // An edit made before the kept games are known would begin another game.
  if (!isRead.value) return null;
  return (
    <div class="design">
      <div class="column">
        {outcome}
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
                onClick={() => attempt(() => exportGame({ game: reference.game, rules: draft.text }))}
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
          <Findings reference={reference} description={data} rulesFault={fault}>
            <Trial reference={reference} description={data} />
          </Findings>
        )}
      </div>
    </div>
  );
}
