// A ruleset with its Program, and with the ways to play a turn that the interpreter finds.
import { fitsInStates } from '../compile/compilation.ts';
import { MoveGenerator } from '../compile/move-generator.ts';
import { derivedIndex, factsOf } from '../program/facts/facts.ts';
import {
  boardSymmetries,
  findSymmetries,
  programWriter,
  type Symmetries,
} from '../program/facts/symmetries.ts';
import { lazily } from '../program/geometry.ts';
import { Interpreter, type Turn } from '../program/interpreter.ts';
import type { Position, Program } from '../program/program.ts';
import type { KnownProgram } from '../program/source.ts';
import { textOf } from '../program/spelling.ts';
import { firstFormatIdentity, firstFormatWriter } from './format-1/definition.ts';
import { firstFormatIndex } from './format-1/index-facts.ts';
import { inListedOrder } from './format-1/move-order.ts';
import { hasFirstFormat } from './format-1/scope.ts';
import { RulesFault } from './language/fault.ts';
import { Lowering } from './lowering/lower.ts';
import type { Stacks } from './lowering/stacks.ts';
import type { StateLayout } from './lowering/state.ts';
import { withSequels, type Action, type Ruleset } from './ruleset.ts';

export interface LoweredRules extends KnownProgram {
  readonly rules: Ruleset;
  readonly state: StateLayout;
  readonly stacks: Stacks;
  readonly interpreter: Interpreter;
  /** The compiled moves. Undefined where the rules cannot be compiled. */
  generator(): MoveGenerator | undefined;
  /** By side and by the number of their rule. */
  readonly actions: readonly (readonly Action[])[];
  /** Every way to play, in the order of the rules. Several may lead to one position. */
  turns(position: Position): Turn[];
}

export function lowered(rules: Ruleset): LoweredRules {
  const lowering = new Lowering(rules);
  const [unswapped, isFirstFormat] = [lowering.program(), lazily(() => hasFirstFormat(rules))];
  // The swap mirrors the board as the other rules allow, so they are searched without it.
  const symmetries = lazily((): Symmetries => {
    const candidates = rules.boardSymmetries ?? boardSymmetries(rules.armies[0].scope.adjacent);
    return findSymmetries(
      candidates,
      isFirstFormat() ? firstFormatWriter(rules) : programWriter(unswapped),
      rules.swap,
    );
  });
  if (rules.swap && !symmetries().colourSwap)
    throw new RulesFault(
      ['swap'],
      'the swap rule needs two players whose moves and goals mirror each other.',
      true,
    );
  const program: Program = rules.swap ? lowering.program(symmetries().colourSwap) : unswapped;
  const interpreter = new Interpreter(program);
  if (!interpreter.isLegal(program.start))
    throw new RulesFault(
      ['setup'],
      `${rules.players[0]} can capture a royal piece with the first move.`,
      true,
    );
  const actions = rules.armies.map((army) => withSequels(army.actions));
  const facts = factsOf(program, () =>
    isFirstFormat() ? firstFormatIndex(rules, program, symmetries()) : derivedIndex(program, symmetries()),
  );
  return {
    rules,
    program,
    state: lowering.state,
    stacks: lowering.stacks,
    interpreter,
    actions,
    facts,
    generator: lazily(() =>
      fitsInStates(facts.index()) ? new MoveGenerator(program, facts.index()) : undefined,
    ),
    hasFirstFormat: isFirstFormat,
    identity: lazily(() =>
      isFirstFormat() ? firstFormatIdentity(rules, symmetries()) : `program 1\n${textOf(program)}`,
    ),
    turns: (position) => inListedOrder(rules, actions[position.side], interpreter.turns(position)),
  };
}
