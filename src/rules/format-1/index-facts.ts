// The facts by which format 1 lays out keys and cuts them into tiers.
import { indexFactsOf, type IndexFacts } from '../../program/facts/facts.ts';
import type { Change } from '../../program/facts/material.ts';
import type { Symmetries } from '../../program/facts/symmetries.ts';
import { EMPTY, type Content, type Program } from '../../program/program.ts';
import { allActions, armiesOf, withSequels, type Action, type Army, type Ruleset } from '../ruleset.ts';
import { firstFormatMills } from './definition.ts';

function capturesOf({ spoils }: Army, content: Content): Change[] {
  return content
    .filter((type) => type !== EMPTY)
    .map((from) => ({ from, to: spoils[from] ?? EMPTY, toHand: spoils[from] !== undefined }));
}

function changesBy(rules: Ruleset, army: Army, action: Action): Change[] {
  const { types } = rules;
  const { way, actors, onto, over, off, leaves, lands, shoots, effects, fromHand } = action;
  if (way === 'remove') return capturesOf(army, actors);
  const changes = [
    ...capturesOf(army, onto),
    ...capturesOf(army, firstFormatMills(rules, army).length > 0 ? army.enemy : []),
    ...effects.flatMap(({ does, victims }) =>
      does === 'capture'
        ? capturesOf(army, victims)
        : victims.map((from) => ({ from, to: types[from].counterpart })),
    ),
  ];
  if (way === 'drop')
    return [...changes, ...actors.map((to) => ({ from: fromHand ? to : EMPTY, to, fromHand }))];
  if (way === 'push' && off) changes.push(...capturesOf(army, over));
  for (const actor of actors) {
    const landed = lands ?? (actor === EMPTY ? army.own[0] : actor);
    if (shoots || landed !== actor) changes.push({ from: shoots ? EMPTY : actor, to: landed });
    if (shoots) continue;
    if (leaves !== undefined) changes.push({ from: EMPTY, to: leaves === 'itself' ? actor : leaves });
    if (off && way !== 'push') changes.push({ from: actor, to: EMPTY });
    changes.push(...(types[landed].promotion?.to ?? []).map((to) => ({ from: landed, to })));
  }
  return changes;
}

/** For each point, the rows that a piece of this type has yet to go, if it moves up or down the board and never back. */
function rowsToGo(rules: Ruleset, type: number): number[] | undefined {
  const { grid, points } = rules.layout;
  if (!grid) return undefined;
  const rowOf = (point: number): number => Math.floor(point / grid.width);
  const senses = new Set<number>();
  for (const { way, actors, over, directions, shoots } of allActions(rules)) {
    if (way === 'shift' || (way === 'push' && over.includes(type))) return undefined;
    if (way === 'drop' || way === 'remove' || shoots || !actors.includes(type)) continue;
    if (way === 'fly') return undefined;
    for (const next of directions)
      next.forEach((to, from) => to >= 0 && senses.add(Math.sign(rowOf(to) - rowOf(from))));
  }
  if (senses.has(1) === senses.has(-1)) return undefined;
  return points.map((_, point) => (senses.has(1) ? grid.height - 1 - rowOf(point) : rowOf(point)));
}

export function firstFormatIndex(rules: Ruleset, program: Program, symmetries: Symmetries): IndexFacts {
  const changes = armiesOf(rules).flatMap((army) =>
    withSequels(army.actions).flatMap((action) => changesBy(rules, army, action)),
  );
  return indexFactsOf(program, symmetries, changes, () =>
    rules.types.map((_, type) => rowsToGo(rules, type)),
  );
}
