import type { JSX } from 'preact';
import type { Opening } from '../../../studies/stable-sets/rule.ts';
import { counted, formatCount } from '../../../text/words.ts';
import { Headline } from '../../board/headline.tsx';
import type { ViewProps } from '../../board/stage.tsx';
import { Sheet } from '../../parts/figure.tsx';
import { Pending } from '../../parts/notice.tsx';
import type { ShapeStudy } from '../../worker/study/shapes.ts';
import { solver, useAnswer } from '../../workers.ts';

const SHEETS = [
  ['shaded', 'Move to one of these. From here, no move leads to another.'],
  ['unshaded', 'From each of these, some move leads to a shaded shape.'],
] as const;

function titleOf({ exists, count, atLeast }: ShapeStudy): string {
  if (exists === null) return 'The search ended undecided';
  if (!exists) return 'No colour-blind rule holds the draw';
  if (count === 1n) return 'Exactly one colour-blind rule holds the draw';
  if (count === null && atLeast === 1n) return 'A colour-blind rule holds the draw';
  return `${count === null ? 'At least ' : ''}${formatCount(atLeast)} colour-blind rules hold the draw`;
}

function explanation({ exists, count, positions, classes }: ShapeStudy): string[] {
  const shapes = `Seen from the mover’s side, and turned or mirrored at will, the ${counted(positions, 'drawn position')} make ${counted(classes, 'shape')}`;
  if (exists)
    return [shapes, `${count === 1n ? 'The rule' : 'One of the rules'} is: always move to a shaded shape`];
  return [
    shapes,
    'A rule would shade some, so that a player who always moves to a shaded shape can always do so again',
    exists === null ? 'The command “retrosolve stable-sets” can search for longer' : 'No shading does that',
  ];
}

function openingSentence({ shaded, player }: Opening, players: readonly string[]): string {
  return `The opening is ${shaded ? '' : 'not '}shaded, so ${players[player]} can use it from the start`;
}

export function Shapes({ reference, description: { players, impartial } }: ViewProps): JSX.Element {
  const { data, fault } = useAnswer(solver, 'shapes', reference);
  if (!data) return <Pending fault={fault} title="Looking for a rule" command="stable-sets" />;
  const { rule } = data;
  const details = [
    ...explanation(data),
    rule?.opening && openingSentence(rule.opening, players),
    rule && !impartial ? `The player to move is drawn as ${players[0]}` : undefined,
  ];
  return (
    <>
      <Headline title={titleOf(data)} details={details} />
      {rule &&
        SHEETS.map(([kind, about]) => {
          const { count, exhibits } = rule[kind];
          return (
            <Sheet
              reference={reference}
              title={counted(count, `${kind} shape`)}
              about={exhibits.length < count ? `${about} The first ${exhibits.length} are shown.` : about}
              exhibits={exhibits}
            />
          );
        })}
    </>
  );
}
