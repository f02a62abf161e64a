// A rules file with pieces in plain words.
import { clause, counted, listed } from '../../text/words.ts';
import { playerLetters } from '../diagram.ts';
import type { PieceGoal } from '../pieces/ruleset.ts';
import { hasRelativeWord, moveFields, type CompiledRuleset } from './compile-ruleset.ts';
import { dropOf } from './compile.ts';
import type { Kind } from './kinds.ts';
import {
  MILL_SENTENCE,
  STUCK_SENTENCES,
  directionsPhrase,
  piecePhrase,
  regionPhrase,
  withArticle,
} from './phrases.ts';
import type { EffectField, MoveField, RulesFile } from './schema.ts';

type ProsePart = string | false | 0 | undefined;

const joined = (parts: readonly ProsePart[], by = ' '): string => parts.filter(Boolean).join(by);
const some = (field: string | readonly string[]): string => withArticle(piecePhrase(field));
const capitalised = (text: string): string => text[0].toUpperCase() + text.slice(1);

function amount(field: number | readonly number[], noun: string): string {
  const [least, most = least] = [field].flat();
  return least === most ? `exactly ${counted(most, noun)}` : `${least} to ${counted(most, noun)}`;
}

function leapPhrase(leap: NonNullable<MoveField['leap']>): string {
  if (Array.isArray(leap))
    return leap.includes(0)
      ? `${Math.max(...leap)} along a row or a column`
      : `${leap[0]} one way and ${leap[1]} the other`;
  const { forward, backward, sideways } = leap;
  return joined(
    [
      joined([forward && `${forward} forward`, backward && `${backward} backward`], ' or '),
      sideways && `${sideways} sideways`,
    ],
    ' and ',
  );
}

function wayPhrase(field: MoveField): string {
  const { step, slide, hop, leap, push, shift, over, distance, farthest, long } = field;
  if (step) return `one step ${directionsPhrase(step)}`;
  if (leap) return `by a leap of ${leapPhrase(leap)}`;
  if (slide) {
    const far = farthest
      ? 'as far as it can'
      : distance === undefined
        ? 'any distance'
        : amount(distance, 'point');
    return `${far} ${directionsPhrase(slide)}${over ? `, over any ${piecePhrase(over)}` : ''}`;
  }
  if (hop) {
    const gaps = long && { before: 'before it', after: 'behind it', both: 'on both sides of it' }[long];
    return joined([
      `by a jump ${directionsPhrase(hop)} over ${some(over ?? 'any')}`,
      gaps && `(with any empty points ${gaps})`,
    ]);
  }
  if (push) {
    const line = distance === undefined ? 'a line of pieces' : `a line of ${amount(distance, 'piece')}`;
    return `one step ${directionsPhrase(push)}, pushing ${line}${over ? ` (each ${some(over)})` : ''}`;
  }
  return shift ? `to the end of a line ${directionsPhrase(shift)}` : 'to any point';
}

function effectPhrase(verb: string, item: EffectField): string {
  const { target, along, only, by, length, required } =
    typeof item === 'string' ? ({ target: item } as Exclude<EffectField, string>) : item;
  if (target === 'landed') return `${verb} any enemy piece that it lands on`;
  if (target === 'jumped') return `${verb} the jumped ${only ? piecePhrase(only) : 'piece'}`;
  const [victim, ways] = [piecePhrase(only ?? 'enemy'), along && directionsPhrase(along)];
  const run = length === undefined ? 'a run' : `a run of ${amount(length, 'piece')}`;
  const which =
    target === 'adjacent'
      ? ['every adjacent', victim, ways]
      : [
          length === 1 ? `every lone ${victim}` : `every ${victim} in ${run}`,
          ways,
          `between it and ${some(by ?? 'own')}`,
        ];
  return joined([verb, ...which, required && '(there must be one)']);
}

function conditionsOf(field: MoveField): string[] {
  const { touching, when, tokens, opening, 'next-to': nextTo, 'away-from': awayFrom, neighbours } = field;
  const ways = neighbours ? ` ${directionsPhrase(neighbours)}` : '';
  return [
    touching && `it stands next to ${some(touching)}${ways}`,
    nextTo && `it lands next to ${some(nextTo)}${ways}`,
    awayFrom && `it lands next to no ${piecePhrase(awayFrom)}${ways}`,
    when && 'a listed pattern holds',
    tokens && `the player has at most ${counted(tokens, 'piece')}`,
    opening !== undefined && `it is ${opening ? '' : 'not '}the player's first turn`,
  ].filter((part) => typeof part === 'string');
}

function headPhrase(field: MoveField, usual: string): string {
  const { piece, drop, remove, shoot, shape, upright, gravity } = field;
  const actor = piece === 'same' ? 'the same piece' : some(piece ?? usual);
  if (remove) return `${piece === 'same' ? actor : some(remove)} is removed`;
  if (shoot) return `${actor} shoots ${withArticle(shoot)} ${wayPhrase(field)}`;
  if (!drop) return `${actor} moves ${wayPhrase(field)}`;
  return joined([
    `${actor} is dropped${drop === 'hand' ? ' from the hand' : ''}`,
    shape && `to cover the shape ${shape.join('/')}${upright ? '' : ', turned any way'}`,
    gravity && 'into a column, where it falls as far as it can',
  ]);
}

/** `usual` names the piece that acts where the field names none. */
function actionPhrase(field: MoveField, usual: string): string {
  const { from, to, onto, off, push, copy, leave, become, again, straight } = field;
  const lands = onto ?? (field.drop && !field.shape && !field.gravity ? 'empty' : undefined);
  const takesLanded = [onto ?? []].flat().some((word) => word !== 'empty');
  const effects = [
    field.shift && 'shifting the rest of that line back',
    [field.piece].flat().includes('empty') && "arriving as the player's piece",
    takesLanded && 'capturing what it lands on',
    ...[field.capture ?? []].flat().map((item) => effectPhrase('capturing', item)),
    ...[field.convert ?? []].flat().map((item) => effectPhrase('converting', item)),
    copy && 'leaving a copy behind',
    leave && `leaving ${withArticle(leave)} behind`,
    become && `becoming ${withArticle(become)}`,
  ].filter((part) => typeof part === 'string');
  const conditions = conditionsOf(field);
  const sequels = [field.then ?? []]
    .flat()
    .map((next) => `${next.player ? `for ${next.player}, ` : ''}${actionPhrase(next, usual)}`);
  const need = { must: 'then', may: 'then, if the player likes,', 'if-able': 'then, if that is possible,' }[
    field.continue ?? 'must'
  ];
  const main = joined([
    headPhrase(field, usual),
    from !== undefined && `from ${regionPhrase(from)}`,
    lands && `onto ${some(lands)}`,
    to !== undefined && (lands ? `(${regionPhrase(to)})` : `to ${regionPhrase(to)}`),
    off && (push ? 'even off the board' : 'or off the board'),
  ]);
  return joined(
    [
      joined(
        [main, effects.length > 0 && listed(effects), conditions.length > 0 && `if ${listed(conditions)}`],
        ', ',
      ),
      again &&
        `it ${again === 'must' ? 'must go on while it can' : 'may go on'}${straight ? ', in the same direction' : ''}`,
      sequels.length > 0 && `${need} ${sequels.join(', or ')}`,
    ],
    '; ',
  );
}

function kindSentences({ name, field: { royal, promote, hand, 'captured-as': spoil } }: Kind): ProsePart[] {
  const subject = capitalised(withArticle(name));
  const hands = [hand ?? []].flat();
  return [
    hands.length > 0 &&
      `In hand at the start, of the kind ${name}: ${hands.length > 1 ? listed(hands) : `${hands[0]}`}.`,
    royal && `${subject} may not be left open to capture. A player who cannot prevent that loses.`,
    promote &&
      `${subject} that moves to ${regionPhrase(promote.on ?? 'far-row')} ${promote.optional ? 'may become' : 'becomes'} ${some(promote.to)}.`,
    spoil &&
      (spoil === 'none'
        ? `A captured ${name} leaves the game.`
        : `A captured ${name} goes to the hand as ${withArticle(spoil)}.`),
  ];
}

function goalSentences({ rules, players }: CompiledRuleset): string[] {
  function sentence({ phrase, result, secure, after }: PieceGoal, player?: string): string {
    const verb = result === 'win' ? 'wins' : 'loses';
    const when = secure
      ? ', if no reply undoes it'
      : { any: '', own: ' after their own move', enemy: " after the opponent's move" }[after];
    if (rules.impartial) return `Whoever completes ${phrase} ${verb}${secure ? when : ''}.`;
    if (player) return clause(player, `${verb} with ${phrase}${when}.`);
    return secure
      ? `A player who has ${phrase} ${verb}${when}.`
      : `A player who has ${phrase}${when} ${verb}.`;
  }
  return rules.armies[0].goals.flatMap((first, i) => {
    const second = rules.armies[1].goals[i];
    if (first && second && sentence(first) === sentence(second)) return [sentence(first)];
    return [first, second].flatMap((goal, side) => (goal ? [sentence(goal, players[side])] : []));
  });
}

function endSentences(
  { goals }: RulesFile,
  { rules: { pass, majority, stuck } }: CompiledRuleset,
): ProsePart[] {
  const { piece } = [goals ?? []].flat().find((goal) => goal.majority) ?? {};
  const when = {
    never: 'When a player cannot move',
    forced: 'When neither player can move',
    free: 'After two passes in a row',
  }[pass];
  const tie = {
    draw: 'a tie is a draw',
    win: 'in a tie the player to move wins',
    loss: 'in a tie the player to move loses',
  }[stuck];
  const more = `more ${piece ? `of the kind ${piecePhrase(piece)}` : 'pieces'}`;
  const result = {
    draw: 'the game is drawn',
    win: 'the player to move wins',
    loss: 'the player to move loses',
  }[pass === 'free' ? 'draw' : stuck];
  return [
    pass !== 'never' && (pass === 'free' ? 'A player may pass.' : 'A player who cannot move passes.'),
    majority
      ? `${when}, whoever has ${more} ${majority === 'win' ? 'wins' : 'loses'}, and ${tie}.`
      : pass === 'never'
        ? STUCK_SENTENCES[stuck]
        : `${when}, ${result}.`,
  ];
}

export function describePieceRules(file: RulesFile, compiled: CompiledRuleset, canRepeat: boolean): string[] {
  const { rules, players, board, kinds } = compiled;
  const { only, blocked } = file.board;
  const { tokens = 0, gravity, ban } = dropOf(file);
  const letters = (kind: string): string =>
    rules.types
      .filter((type) => type.kind === kind)
      .map(({ letter }) => letter)
      .join('/');
  const seats = file.seats ?? ['bottom', 'top'];
  const hasSeats =
    board.lattice &&
    (hasRelativeWord([file.setup, file.pieces, file.move, file.goals]) ||
      kinds.some(({ field }) => field.promote));
  const named = (side: number): string =>
    `${players[side]} (${playerLetters(players)[side]}${hasSeats ? `, at the ${seats[side]}` : ''})`;
  const owned = kinds.filter(({ isNeutral }) => !isNeutral);
  const actors = owned.length > 0 ? owned : kinds;
  const usual = file.pieces && actors.length === 1 ? actors[0].name : 'piece';
  const captured = {
    removed: undefined,
    hand: "A captured piece goes to the captor's hand.",
    returned: "A captured piece goes back to its owner's hand.",
  };
  return [
    joined([
      `The game is played on ${joined([only !== undefined && `${regionPhrase(only)} of`, board.phrase, blocked !== undefined && `without ${regionPhrase(blocked)}`])}.`,
      rules.impartial
        ? 'The pieces belong to neither player.'
        : clause(named(0), `moves first, then ${named(1)}.`),
    ]),
    file.pieces &&
      `The pieces are: ${listed(kinds.map(({ name, isNeutral }) => `${name} (${letters(name)}${isNeutral && !rules.impartial ? ", nobody's" : ''})`))}.`,
    tokens !== 0 &&
      joined([
        tokens === 'unlimited'
          ? 'On each turn a piece is dropped'
          : `First, ${listed([tokens].flat())} pieces${rules.impartial || Array.isArray(tokens) ? '' : ' each'} are dropped`,
        gravity ? 'into a column.' : 'on an empty point.',
        ban !== undefined && ban !== 'none' && `The game's first may not go on ${regionPhrase(ban)}.`,
      ]),
    ...moveFields(file, kinds).map(([field]) =>
      joined([
        capitalised(`${field.player ? `for ${field.player}, ` : ''}${actionPhrase(field, usual)}.`),
        field.compulsory &&
          `While this is possible, it is compulsory${field.compulsory === true ? '' : `, with priority ${field.compulsory}`}.`,
      ]),
    ),
    file.mills && MILL_SENTENCE,
    captured[file.captured ?? 'removed'],
    ...kinds.flatMap(kindSentences),
    rules.swap &&
      clause(players[1], 'may answer the first move by taking it over, with the colours exchanged.'),
    ...goalSentences(compiled),
    ...endSentences(file, compiled),
    canRepeat && 'Endless play is a draw.',
  ].filter((part) => typeof part === 'string');
}
