import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { messageOf } from '../../core/errors.ts';
import { allSettings, itemsOf, readSetting, type Option } from '../../core/options.ts';
import type { Description } from '../worker/catalogue.ts';
import { Segments } from './controls.tsx';
import { sentence } from './notice.tsx';

const MAX_SEGMENTS = 6;

interface Props {
  readonly option: Option;
  readonly setting: string;
  readonly onSet: (setting: string) => void;
}

function TypedSetting({ option, setting, onSet }: Props): JSX.Element {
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

function Setting({ option, setting, onSet }: Props): JSX.Element {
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
  readonly onSet: (settings: Description['settings']) => void;
}

export function Options({ description: { options, settings }, onSet }: OptionsProps): JSX.Element {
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
            onSet={(setting) => onSet({ ...settings, [option.name]: setting })}
          />
        </div>
      ))}
    </div>
  );
}
