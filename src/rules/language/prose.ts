// A rules file in plain words.
import type { Goal } from '../../core/placement.ts';
import { clause, counted, listed } from '../../text/words.ts';
import { piecesOf } from '../diagram.ts';
import { dropOf, type Compiled } from './compile.ts';
import { MILL_SENTENCE, STUCK_SENTENCES, directionsPhrase, regionPhrase } from './phrases.ts';
import type { MoveField, RulesFile } from './schema.ts';

function wayOfMoving({ step, slide, farthest, hop, leap }: MoveField): string {
  if (step) return `takes one step ${directionsPhrase(step)}`;
  if (slide)
    return `slides ${farthest ? 'as far as it can' : 'any distance'} over empty points ${directionsPhrase(slide)}`;
  if (hop) return `hops over a neighbouring token ${directionsPhrase(hop)}`;
  return Array.isArray(leap)
    ? `leaps ${leap[0]} one way and ${leap[1]} the other`
    : 'flies to any empty point';
}

function moveSentence(field: MoveField): string {
  const { player, from, to, touching, when, tokens } = field;
  const conditions = [
    touching &&
      `it stands next to ${String(touching).toLowerCase() === 'enemy' ? 'an enemy' : 'one of its own'}`,
    when && 'a listed pattern holds',
    tokens && `its owner has at most ${counted(tokens, 'token')}`,
  ].filter((condition) => typeof condition === 'string');
  const parts = [
    player ? `A token of ${player}` : 'A token',
    wayOfMoving(field),
    from !== undefined && `from ${regionPhrase(from)}`,
    to !== undefined && `to ${regionPhrase(to)}`,
  ];
  return `${parts.filter(Boolean).join(' ')}${conditions.length > 0 ? `, if ${listed(conditions)}` : ''}.`;
}

function dropSentences(file: RulesFile, { rules, players }: Compiled): string[] {
  const { tokens, gravity, ban } = dropOf(file);
  const [first, second] = rules.sides.map(({ hand }) => hand);
  if (first + second === 0) return [];
  const where = gravity ? 'into a column, where it falls as far as it can' : 'on an empty point';
  const each =
    first === second
      ? `each has dropped ${first}`
      : `${players[0]} has dropped ${first} and ${players[1]} ${second}`;
  const until = tokens === 'unlimited' ? '' : `, until ${rules.shared ? `${first} are dropped` : each}`;
  const then = rules.sides.some(({ movements }) => movements.length > 0)
    ? '; after that, a token moves to an empty point'
    : '';
  return [
    `On each turn a token is dropped ${where}${until}${then}.`,
    ...(rules.firstDropBan.length > 0
      ? [
          `The game's first token ${typeof ban === 'object' && 'not' in ban ? `must go on ${regionPhrase(ban.not)}` : `may not go on ${regionPhrase(ban!)}`}.`,
        ]
      : []),
    ...(rules.dictated.length > 0
      ? [
          `The opponent chooses where each player's ${rules.dictated.length > 1 ? 'drops' : 'drop'} number ${listed(rules.dictated)} must go.`,
        ]
      : []),
  ];
}

function goalSentences(file: RulesFile, { rules, players }: Compiled): string[] {
  return [file.goals ?? []].flat().map(({ along, enclosed, name }, i) => {
    const isReal = (goal: Goal): boolean => goal.kind !== 'patterns' || goal.patterns.length > 0;
    const owners = players.filter((_, player) => isReal(rules.sides[player].goals[i]));
    const { phrase, result } = rules.sides[owners[0] === players[1] ? 1 : 0].goals[i];
    const details = [
      along && directionsPhrase(along),
      enclosed !== undefined && enclosed !== 'all' && `on ${regionPhrase(enclosed)}`,
    ];
    const what = name ? phrase : [phrase, ...details].filter(Boolean).join(' ');
    const verb = result === 'win' ? 'wins' : 'loses';
    if (owners.length === 0) return `This board has no room for ${what}.`;
    if (rules.shared) return `Whoever completes ${what} ${verb}.`;
    return owners.length === 1
      ? clause(owners[0], `${verb} with ${what}.`)
      : `A player who has ${what} ${verb}.`;
  });
}

function turnSentence({ rules, players }: Compiled): string {
  if (rules.shared) return 'The tokens belong to neither player.';
  const [first, second] = piecesOf(rules, players).map(({ name, letter }) =>
    name.toUpperCase().startsWith(letter) ? name : `${name} (${letter})`,
  );
  return clause(first, `moves first, then ${second}.`);
}

export function describeRules(file: RulesFile, compiled: Compiled): string[] {
  const { rules, board } = compiled;
  const moves = [file.move ?? []].flat();
  return [
    `The game is played on ${board.phrase}. ${turnSentence(compiled)}`,
    ...dropSentences(file, compiled),
    ...moves.map(moveSentence),
    ...(rules.mills.length > 0 ? [MILL_SENTENCE] : []),
    ...goalSentences(file, compiled),
    STUCK_SENTENCES[rules.stuck] + (moves.length > 0 ? ' Endless play is a draw.' : ''),
  ];
}
