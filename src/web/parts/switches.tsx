import type { JSX } from 'preact';
import { variantName } from '../../core/definition.ts';
import { CLOCK_OPTION, LIMIT_OPTION, PLIES_IN_FIFTY_MOVES } from '../../core/quiet-limit.ts';
import { amend, link } from '../navigation.ts';
import type { Description } from '../worker/catalogue.ts';

interface SwitchProps {
  readonly label: string;
  readonly isOn: boolean;
  readonly onToggle: () => void;
}

function Switch({ label, isOn, onToggle }: SwitchProps): JSX.Element {
  return (
    <label class="switch">
      <input type="checkbox" role="switch" checked={isOn} onChange={onToggle} />
      {label}
    </label>
  );
}

/** The switch for hints, which the link holds only where it differs from the view's usual setting. */
export function HintsSwitch({ usually }: { usually: 'on' | 'off' }): JSX.Element {
  const isOn = (link.value.hints ?? usually) === 'on';
  const next = isOn ? 'off' : 'on';
  const toggle = (): void => amend({ hints: next === usually ? undefined : next }, 'replace');
  return <Switch label="Hints" isOn={isOn} onToggle={toggle} />;
}

/** For a game whose positions carry a clock. The position and the moves stay as they are. */
export function FiftyMoveSwitch({ description }: { description: Description }): JSX.Element | null {
  if (!description.hasClock) return null;
  const isOn = description.isUnderFiftyMoveRule;
  const { [LIMIT_OPTION]: _limit, [CLOCK_OPTION]: _clock, ...own } = description.settings;
  const settings = isOn ? own : { ...own, [LIMIT_OPTION]: String(PLIES_IN_FIFTY_MOVES) };
  const toggle = (): void => amend({ game: variantName(description, settings) });
  return <Switch label="Fifty-move rule" isOn={isOn} onToggle={toggle} />;
}
