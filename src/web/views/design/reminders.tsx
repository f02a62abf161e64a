import type { JSX } from 'preact';

const REMINDERS = [
  [
    'Boards',
    'board: { grid: [5, 4] }\nboard: { hex: 3 }\nboard: { triangle: 4 }\nboard: { grid: 3, layers: 3 }\nboard: { star: 8 }',
  ],
  ['Tokens', 'drop: 4\ndrop: { gravity: true }\nsetup: { Black: [a1, b1], White: [a3, b3] }\nshared: true'],
  [
    'Moves',
    'move: { step: king }\nmove: { slide: orthogonal, farthest: true }\nmove: [{ leap: [1, 2] }, { hop: king }]\nmove: { fly: true }',
  ],
  [
    'Kinds of piece',
    'pieces:\n  runner: { move: { step: forward }, promote: { to: guard } }\n  guard: { move: { step: king, capture: landed } }\nsetup: { runner: home-row }',
  ],
  [
    'Captures',
    'move: { hop: diagonal, over: enemy, capture: jumped, again: may }\nmove: { drop: stock, convert: enclosed }\nmills: { line: 3 }',
  ],
  ['Hands', 'captured: hand\nmove: { drop: hand }'],
  ['Turns', 'move: { step: king, then: { remove: enemy } }\npass: forced\nswap: true'],
  [
    'Goals',
    'goals:\n  - { line: 3, along: orthogonal }\n  - { square: any, result: loss }\n  - { shape: [XX, X?] }\n  - { connect: [top, bottom] }\n  - { reach: far-row }\n  - { fewer: 3 }',
  ],
  ['A player with no move', 'stuck: draw'],
  ['Options, to compare variants', 'options:\n  size: { from: 3, to: 4 }\nboard: { grid: $size }'],
] as const;

export function Reminders(): JSX.Element {
  return (
    <details class="reminders">
      <summary>What a rules file can say</summary>
      <dl>
        {REMINDERS.map(([about, example]) => (
          <>
            <dt>{about}</dt>
            <dd>{example}</dd>
          </>
        ))}
      </dl>
    </details>
  );
}
