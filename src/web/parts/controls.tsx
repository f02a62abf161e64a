import type { JSX } from 'preact';

interface SegmentsProps<Choice> {
  readonly label: string;
  readonly choices: readonly (readonly [Choice, string])[];
  readonly isChosen: (choice: Choice) => boolean;
  readonly onChoose: (choice: Choice) => void;
}

/** A few choices side by side. */
export function Segments<Choice>({ label, choices, isChosen, onChoose }: SegmentsProps<Choice>): JSX.Element {
  return (
    <div class="segments" role="group" aria-label={label}>
      {choices.map(([choice, text]) => (
        <button type="button" aria-pressed={isChosen(choice)} onClick={() => onChoose(choice)}>
          {text}
        </button>
      ))}
    </div>
  );
}

interface SwitchProps {
  readonly label: string;
  readonly isOn: boolean;
  readonly onChange: (isOn: boolean) => void;
}

export function Switch({ label, isOn, onChange }: SwitchProps): JSX.Element {
  return (
    <label class="switch">
      <input type="checkbox" role="switch" checked={isOn} onChange={() => onChange(!isOn)} />
      {label}
    </label>
  );
}
