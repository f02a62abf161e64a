// A rules file in plain words.
import { clause, counted, listed, withArticle } from '../../text/words.ts';
import { playerLetters } from '../diagram.ts';
import type { Kind, PieceGoal, Ruleset } from '../ruleset.ts';
import { betzaMoves } from './betza.ts';
import { listedMoves } from './compile-ruleset.ts';
import { MoveProse, joined, type ProsePart } from './move-prose.ts';
import { Phrases } from './phrases.ts';
import { dropOf } from './players.ts';
import type { StateField } from './schema.ts';
import { hasRelativeWord } from './views.ts';

function capitalised(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

function boardSentence(
  {
    file,
    armies: [
      {
        scope: { board },
      },
    ],
    players,
    kinds,
    impartial,
  }: Ruleset,
  words: Phrases,
): string {
  const {
    board: { only, blocked },
    seats = ['bottom', 'top'],
  } = file;
  const hasSeats =
    board.lattice &&
    (hasRelativeWord([file.setup, file.pieces, file.move, file.goals, file.define]) ||
      kinds.some(({ field }) => field.promote));
  const [first, second] = players.map((name, side) => {
    const letter = playerLetters(players)[side];
    const details = joined(
      [!name.toUpperCase().startsWith(letter) && letter, hasSeats && `at the ${seats[side]}`],
      ', ',
    );
    return details ? `${name} (${details})` : name;
  });
  const points = joined([
    only !== undefined && `${words.region(only)} of`,
    board.phrase,
    blocked !== undefined && `without ${words.region(blocked)}`,
  ]);
  return `The game is played on ${points}. ${impartial ? `The ${words.piece}s belong to neither player.` : clause(first, `moves first, then ${second}.`)}`;
}

function kindsSentence({ kinds, types, impartial }: Ruleset): string {
  const letters = (name: string): string =>
    types.flatMap(({ kind, letter }) => (kind === name ? letter : [])).join('/');
  return `The pieces are: ${listed(kinds.map(({ name, isNeutral }) => `${name} (${letters(name)}${isNeutral && !impartial ? ", nobody's" : ''})`))}.`;
}

function stateSentence(
  name: string,
  { counter, start = 0, flag, point, points, each, fleeting }: StateField,
  words: Phrases,
): string {
  const what =
    counter !== undefined
      ? `a counter from 0 to ${counter}, at first ${listed([start].flat())}`
      : flag !== undefined
        ? `a flag, at first ${flag}`
        : `${point === undefined ? 'some marked points' : 'a marked point'}, at first ${listed([(point ?? points)!].flat().map((part) => words.region(part)))}`;
  return `${each ? `Each player has "${name}":` : `"${name}" is`} ${what}.${fleeting ? ' It is cleared in every turn that does not set it.' : ''}`;
}

function dropSentences({ file, kinds, players, impartial }: Ruleset, words: Phrases): ProsePart[] {
  const { tokens = 0, gravity, ban, dictated = [] } = dropOf(file);
  const [first, second = first] = [tokens].flat();
  if (first === 0 && second === 0) return [];
  const where = gravity ? 'into a column, where it falls as far as it can' : 'on an empty point';
  const each =
    first === second
      ? `each has dropped ${first}`
      : `${players[0]} has dropped ${first} and ${players[1]} ${second}`;
  const until = tokens === 'unlimited' ? '' : `, until ${impartial ? `${first} are dropped` : each}`;
  const numbers = [dictated].flat();
  return [
    `On each turn a ${words.piece} is dropped ${where}${until}${listedMoves(file, kinds).length > 0 ? '; the moves come after that' : ''}.`,
    ban !== undefined &&
      ban !== 'none' &&
      !(Array.isArray(ban) && ban.length === 0) &&
      `The game's first ${words.piece} ${typeof ban === 'object' && 'not' in ban && !ban.in ? `must go on ${words.region(ban.not)}` : `may not go on ${words.region(ban)}`}.`,
    numbers.length > 0 &&
      `The opponent chooses where each player's ${numbers.length > 1 ? 'drops' : 'drop'} number ${listed(numbers)} must go.`,
  ];
}

function moveSentences({ file, kinds, armies: [{ scope }] }: Ruleset, words: Phrases): ProsePart[] {
  const owned = kinds.filter(({ isNeutral }) => !isNeutral);
  const actors = owned.length > 0 ? owned : kinds;
  const usual = actors.length === 1 ? actors[0].name : words.piece;
  const prose = new MoveProse(words, usual, (field) =>
    betzaMoves(scope.board, field, [], []).map((move) =>
      move.from === field.from ? move : { ...move, from: 'start' },
    ),
  );
  const moves = listedMoves(file, kinds).map(({ field, kind }) => {
    const { player, compulsory } = field;
    const rank =
      compulsory === 'most'
        ? ', and the turn must capture as many pieces as it can'
        : compulsory === true
          ? ''
          : `, with priority ${compulsory}`;
    return joined([
      capitalised(
        `${player ? `for ${player}, ` : ''}${kind ? `while the player has ${withArticle(kind)}, ` : ''}${prose.action(field)}.`,
      ),
      compulsory && `While this is possible, it is compulsory${rank}.`,
    ]);
  });
  return [
    ...moves,
    ...[file.effects ?? []].flat().map((item) => `Every action goes on by ${prose.consequence(item)}.`),
    file.leaving !== undefined &&
      `A turn is legal only if afterwards ${words.expression(file.leaving, 'condition')}.`,
    file.prefer !== undefined &&
      `Of the possible turns, the player must choose one after which this is greatest: ${words.expression(file.prefer)}.`,
  ];
}

function kindSentences(
  { name, field: { royal, promote, hand, 'captured-as': spoil } }: Kind,
  words: Phrases,
): ProsePart[] {
  const subject = capitalised(withArticle(name));
  return [
    hand !== undefined && `In hand at the start, of the kind ${name}: ${listed([hand].flat())}.`,
    royal && `${subject} may not be left open to capture. A player who cannot prevent that loses.`,
    promote &&
      `${subject} that ${promote.late ? 'stops on' : 'moves to'} ${words.region(promote.on ?? 'far-row')} ${promote.optional ? 'may become' : 'becomes'} ${words.some(promote.to)}.`,
    spoil &&
      (spoil === 'none'
        ? `A captured ${name} leaves the game.`
        : `A captured ${name} goes to the hand as ${withArticle(spoil)}.`),
  ];
}

function goalSentence({ impartial }: Ruleset, words: Phrases, goal: PieceGoal, player?: string): string {
  const { phrase, result, secure, after, field } = goal;
  const { name, along, enclosed } = field;
  const details = [
    along && words.directions(along),
    enclosed !== undefined && enclosed !== 'all' && `on ${words.region(enclosed)}`,
  ];
  const what = name ? phrase : joined([phrase, ...details]);
  if (goal.kind === 'patterns' && goal.patterns.length === 0) return `This board has no room for ${what}.`;
  const verb = { win: 'wins', loss: 'loses', draw: 'draws' }[result];
  const when =
    secure || impartial
      ? ''
      : { any: '', own: ' after their own move', enemy: " after the opponent's move" }[after];
  const conditions = joined(
    [field.if !== undefined && words.expression(field.if, 'condition'), secure && 'no reply undoes it'],
    ' and ',
  );
  const end = `${conditions && `${goal.kind === 'if' ? '' : ','} if ${conditions}`}${field['at-once'] ? ', even within a turn' : ''}.`;
  if (goal.kind === 'if') {
    const subject = impartial
      ? `Whoever has just moved ${verb}`
      : player
        ? clause(player, verb)
        : `A player ${verb}`;
    return `${subject}${name ? ` (with ${name})` : ''}${when}${end}`;
  }
  if (impartial) return `Whoever completes ${what} ${verb}${end}`;
  return player
    ? clause(player, `${verb} with ${what}${when}${end}`)
    : `A player who has ${what}${when} ${verb}${end}`;
}

function goalSentences(rules: Ruleset, words: Phrases): string[] {
  const [firsts, seconds] = rules.armies.map(({ goals }) => goals);
  return firsts.flatMap((first, i) => {
    const [one, other] = [first, seconds[i]].map((goal) => goal && goalSentence(rules, words, goal));
    return one && one === other
      ? [one]
      : [first, seconds[i]].flatMap((goal, side) =>
          goal ? [goalSentence(rules, words, goal, rules.players[side])] : [],
        );
  });
}

const STUCK_SENTENCES = {
  win: 'A player who cannot move wins.',
  loss: 'A player who cannot move loses.',
  draw: 'If a player cannot move, the game is drawn.',
};

const STANDSTILLS = {
  never: 'When a player cannot move',
  forced: 'When neither player can move',
  free: 'After two passes in a row',
};

function standstillSentence({ pass, majority, stuck, armies }: Ruleset, words: Phrases): string {
  const when = STANDSTILLS[pass];
  const results = {
    draw: 'the game is drawn',
    win: 'the player to move wins',
    loss: 'the player to move loses',
  };
  if (!majority)
    return pass === 'never'
      ? STUCK_SENTENCES[stuck]
      : `${when}, ${results[pass === 'free' ? 'draw' : stuck]}.`;
  const { piece } = armies[0].majority!.field;
  const more = `more ${piece ? `of the kind ${words.content(piece)}` : `${words.piece}s`}`;
  const verb = { win: 'wins', loss: 'loses', draw: 'draws' }[majority];
  return `${when}, whoever has ${more} ${verb}, and ${stuck === 'draw' ? 'a tie is a draw' : `in a tie ${results[stuck]}`}.`;
}

function scoreSentences(rules: Ruleset, words: Phrases, canRepeat: boolean): ProsePart[] {
  const { count, until, handicap } = rules.file.score ?? {};
  const ends = [
    ...(until === undefined ? [] : [`when ${words.expression(until, 'condition')}`]),
    STANDSTILLS[rules.pass].toLowerCase(),
  ];
  return [
    handicap &&
      clause(rules.players[handicap > 0 ? 1 : 0], `starts with ${counted(Math.abs(handicap), 'point')}.`),
    `The game ends ${ends.join(', or ')}.`,
    count !== undefined && `Each player then scores ${words.expression(count)}.`,
    joined([
      'Each plays for the greatest lead in points.',
      canRepeat && 'Endless play ends with the points that have been banked.',
    ]),
  ];
}

export function describeRules(rules: Ruleset, canRepeat: boolean): string[] {
  const {
    file,
    kinds,
    players,
    pass,
    armies: [{ scope }],
  } = rules;
  const words = new Phrases(file, scope);
  const captured = {
    removed: undefined,
    hand: "A captured piece goes to the captor's hand.",
    returned: "A captured piece goes back to its owner's hand.",
  };
  return [
    boardSentence(rules, words),
    file.pieces && kindsSentence(rules),
    file.spare && `A position may be set up with up to ${file.spare} more of each kind that is not royal.`,
    file.piles &&
      (Array.isArray(file.piles)
        ? `The points start with piles of ${listed(file.piles)} seeds.`
        : `Each point starts with a pile of ${counted(file.piles, 'seed')}.`),
    file.stacks && `Up to ${file.stacks} pieces can lie on one point. Only the one on top counts.`,
    ...Object.entries(file.state ?? {}).map(([name, field]) => stateSentence(name, field, words)),
    ...[...scope.names.definitions.values()].map(
      ({ name, parameters, text }) =>
        `"${name}"${parameters.length > 0 ? ` (of ${listed(parameters.map((one) => one.toUpperCase()))})` : ''} means: ${words.expression(text, undefined, parameters)}.`,
    ),
    ...dropSentences(rules, words),
    ...moveSentences(rules, words),
    file.mills &&
      `Completing a mill removes an enemy ${words.piece}, not from a mill unless all are in mills.`,
    captured[file.captured ?? 'removed'],
    ...kinds.flatMap((kind) => kindSentences(kind, words)),
    rules.swap &&
      clause(players[1], 'may answer the first move by taking it over, with the colours exchanged.'),
    ...goalSentences(rules, words),
    pass !== 'never' && (pass === 'free' ? 'A player may pass.' : 'A player who cannot move passes.'),
    ...(rules.score
      ? scoreSentences(rules, words, canRepeat)
      : [joined([standstillSentence(rules, words), canRepeat && 'Endless play is a draw.'])]),
  ].filter((part) => typeof part === 'string');
}
