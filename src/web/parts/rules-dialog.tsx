import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { variantName } from '../../core/definition.ts';
import { messageOf } from '../../core/errors.ts';
import { allSettings, itemsOf, readSetting, type Option, type Settings } from '../../core/options.ts';
import type { Link, View } from '../link.ts';
import { go, link } from '../navigation.ts';
import type { Description } from '../worker/catalogue.ts';
import type { Reference } from '../worker/context.ts';
import { reader, useAnswer } from '../workers.ts';
import { IconButton, Segments } from './controls.tsx';
import { Drawing } from './figure.tsx';
import { Alert, sentence } from './notice.tsx';

const MAX_SEGMENTS = 6;

interface SettingProps {
  readonly option: Option;
  readonly setting: string;
  readonly onSet: (setting: string) => void;
}

function TypedSetting({ option, setting, onSet }: SettingProps): JSX.Element {
  const [fault, setFault] = useState('');
  function read(typed: string): void {
    try {
      onSet(readSetting(option, typed));
      setFault('');
    } catch (error) {
      setFault(sentence(messageOf(error)));
    }
  }
  const range =
    option.kind === 'number' ? ({ type: 'number', min: option.from, max: option.to } as const) : {};
  return (
    <>
      <input
        key={setting}
        {...range}
        aria-label={option.name}
        aria-invalid={fault !== ''}
        defaultValue={setting}
        autocapitalize="off"
        spellcheck={false}
        onChange={({ currentTarget }) => read(currentTarget.value)}
      />
      {fault && (
        <p class="fault small" role="alert">
          {fault}
        </p>
      )}
    </>
  );
}

function settingLabel(option: Option, setting: string): string {
  if (option.kind === 'flag') return setting === 'true' ? 'yes' : 'no';
  const alias = option.kind === 'choice' && option.choices.find(({ name }) => name === setting)?.alias;
  return alias ? `${setting} ${alias}` : setting;
}

function Setting({ option, setting, onSet }: SettingProps): JSX.Element {
  if (option.kind === 'subset') {
    const items = itemsOf(setting);
    const toggled = (item: string): string[] =>
      option.of.filter((other) => items.includes(other) !== (other === item));
    return (
      <Segments
        label={option.name}
        choices={option.of.map((item) => [item, item])}
        isChosen={(item) => items.includes(item)}
        onChoose={(item) => onSet(readSetting(option, toggled(item).join('+')))}
      />
    );
  }
  const settings = allSettings(option, option.kind === 'choice' ? Infinity : MAX_SEGMENTS);
  if (!settings) return <TypedSetting option={option} setting={setting} onSet={onSet} />;
  return (
    <Segments
      label={option.name}
      choices={settings.map((choice) => [choice, settingLabel(option, choice)])}
      isChosen={(choice) => choice === setting}
      onChoose={onSet}
    />
  );
}

interface OptionsProps {
  readonly description: Description;
  readonly onSet: (settings: Settings) => void;
}

/** An option that is set without its name says what the others would, so it and they do not stand together. */
function settingsWith(
  { options, settings, bareOption }: Description,
  name: string,
  setting: string,
): Settings {
  const yielding = options.filter((other) => [name, other.name].includes(bareOption!));
  const defaults = Object.fromEntries(yielding.map((other) => [other.name, other.default]));
  return { ...settings, ...defaults, [name]: setting };
}

function Options({ description, onSet }: OptionsProps): JSX.Element {
  const { options, settings } = description;
  return (
    <div class="options">
      {options.map((option) => (
        <div key={option.name}>
          <p>
            <b>{option.name}</b> <span class="muted small">{option.about}</span>
          </p>
          <Setting
            option={option}
            setting={settings[option.name]}
            onSet={(setting) => onSet(settingsWith(description, option.name, setting))}
          />
        </div>
      ))}
    </div>
  );
}

/** Other options make another game, which begins anew. A game under review is the visitor's own, and stays. */
function keptThroughOptions(from: Link): Link {
  const { view, id, record, number, position, moves, hints, side, slips, level, study } = from;
  return {
    id,
    record,
    number,
    hints,
    side,
    slips,
    level,
    study,
    ...(view === 'review' && { position, moves }),
  };
}

interface RulesDialogProps {
  readonly reference: Reference;
  /** The buttons, each of which opens a view of the chosen variant. */
  readonly actions: readonly (readonly [View | undefined, string])[];
  readonly onClose: () => void;
}

/** A game's rules in plain words, which follow its options as they are set. */
export function RulesDialog({ reference, actions, onClose }: RulesDialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const [game, setGame] = useState(reference.game);
  const { latest: description, fault } = useAnswer(reader, 'describe', { ...reference, game });
  useEffect(() => {
    if (description) dialog.current!.showModal();
  }, [description === undefined]);
  const close = (): void => dialog.current!.close();
  function open(view: View | undefined): void {
    close();
    if (game !== reference.game || actions.length > 1)
      go({ ...keptThroughOptions(link.value), ...reference, game, view });
    scrollTo(0, 0);
  }
  return (
    <dialog
      ref={dialog}
      aria-labelledby="rules-title"
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && close()}
    >
      {description && (
        <div class="rules">
          <header>
            <h2 id="rules-title">{description.title}</h2>
            <IconButton icon="close" label="Close" onClick={close} />
          </header>
          <Drawing picture={description.picture} />
          <ul>
            {(description.rules.length > 0 ? description.rules : [description.summary]).map((rule) => (
              <li>{rule}</li>
            ))}
          </ul>
          <Options
            description={description}
            onSet={(settings) => setGame(variantName(description, settings))}
          />
          <footer class="row">
            {fault && <Alert>{sentence(fault.message)}</Alert>}
            {actions.map(([view, label], i) => (
              <button
                class={i === 0 ? 'primary' : ''}
                disabled={fault !== undefined}
                onClick={() => open(view)}
              >
                {label}
              </button>
            ))}
          </footer>
        </div>
      )}
    </dialog>
  );
}
