import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { requirePlainValues } from '../../core/quiet-limit.ts';
import { otherPlayer } from '../../core/value.ts';
import { loadGame } from '../../node/load-game.ts';
import { defaultMemory, stoppingGuard } from '../../node/machine.ts';
import { MIRRORS, proveMirror, type Mirror } from '../../studies/strategy/mirror.ts';
import { proveStrategy, type StrategyOptions } from '../../studies/strategy/prove.ts';
import type { Counterexample, Proof } from '../../studies/strategy/strategy.ts';
import { clause, counted, withFullStop } from '../../text/words.ts';
import { choice, textual, toggle, type CommandSpec, type FlagsOf } from '../command.ts';
import { sideOf, SOLVING_FLAGS, supervision } from '../flags.ts';
import { galleryLines, saveGallery, type CaptionedBoard } from '../gallery.ts';
import { printWarning, styled } from '../output.ts';
import { report } from '../report.ts';

const GAMES: Record<Counterexample['result'], string> = {
  loss: 'A shortest losing game',
  forfeit: 'A shortest game in which it cannot be followed',
  draw: 'It never loses, but may draw. A shortest drawn game',
  endless: 'It never loses, but play may go on for ever. A game that repeats',
};

function proofJson<P>({ notation, players }: Game<P>, { counterexample, side, ...proof }: Proof<P>): object {
  return {
    ...proof,
    side: players[side],
    counterexample: counterexample && {
      ...counterexample,
      plies: counterexample.moves.length,
      moves: counterexample.moves.map(({ move, player, position }) => ({
        move,
        player: players[player],
        position: notation.format(position),
      })),
    },
  };
}

/** The board after each ply of a refutation. */
function proofExhibits<P>({ players, start }: Game<P>, { counterexample }: Proof<P>): CaptionedBoard<P>[] {
  const moves = counterexample?.moves ?? [];
  return moves.map(({ move, player, position }, ply) => ({
    position,
    before: ply === 0 ? start : moves[ply - 1].position,
    caption: [`${ply + 1}. ${players[player]}: ${move}`],
  }));
}

/** `name` is the subject of a sentence, such as "Mirroring in the origin". */
function proofLines<P>(game: Game<P>, proof: Proof<P>, name: string, drawSuffices: boolean): string[] {
  const { counterexample, positions, side } = proof;
  const examined = `${counted(positions, 'position')} examined`;
  if (!counterexample) {
    const claim = clause(game.players[side], drawSuffices ? 'never loses' : 'wins against every reply');
    return [`${name} ${styled('green', 'holds')}: ${claim} (${examined}).`];
  }
  const { result, reason, moves } = counterexample;
  const win = clause(game.players[otherPlayer(side)], 'wins');
  const ending = { loss: win, forfeit: `${win} by forfeit`, draw: 'Nobody wins', endless: 'Nobody wins' }[
    result
  ];
  return [
    `${name} ${styled('red', 'fails')} for ${game.players[side]} (${examined}).`,
    `${GAMES[result]} has ${counted(moves.length, 'ply')}${moves.length > 0 ? `: ${moves.map(({ move }) => move).join(' ')}` : '.'}`,
    '',
    ...galleryLines(game, proofExhibits(game, proof)),
    `${ending}: ${withFullStop(reason)}`,
  ];
}

const MIRROR_NAMES: Record<Mirror, string> = {
  origin: 'the origin',
  line: 'a centre line',
  diagonal: 'the diagonal',
  vertical: 'the vertical centre line',
  horizontal: 'the horizontal centre line',
  antidiagonal: 'the antidiagonal',
};

const FLAGS = {
  mirror: choice('<axis>', "win at once if possible, or else copy the opponent's move", MIRRORS),
  module: textual('<file>', 'follow the function that this module exports', { conflicts: 'mirror' }),
  side: textual(
    '<name>',
    'who follows it (default: the first player; for a mirror with no centre, the second)',
  ),
  drawSuffices: toggle('it holds if it never loses'),
  exhaustive: toggle('go on after a refutation, and count every position'),
  svg: textual('<file>', 'draw the refutation'),
  ...SOLVING_FLAGS,
};

type StrategyFlags = FlagsOf<typeof FLAGS>;

async function prove(game: Game, flags: StrategyFlags): Promise<Proof> {
  const { mirror, module, side, drawSuffices, exhaustive, maxPositions, maxMemory = defaultMemory() } = flags;
  const limits = { maxPositions, maxMemory, ...supervision() };
  const options: StrategyOptions = {
    ...limits,
    drawSuffices,
    exhaustive,
    side: side === undefined ? undefined : sideOf(game, side),
  };
  if (mirror) return proveMirror(game, mirror, options);
  if (!module)
    throw new InputError(
      'bad-argument',
      'name a strategy: --mirror origin, line or diagonal, or --module FILE.',
    );
  const { loadStrategy } = await import('../../node/load-module.ts');
  return proveStrategy(game, await loadStrategy(module), { ...options, guard: stoppingGuard(maxMemory) });
}

async function run(name: string, flags: StrategyFlags): Promise<void> {
  const game = await loadGame(name);
  requirePlainValues(game, 'strategies');
  const proof = await prove(game, flags);
  const subject = flags.mirror
    ? `Mirroring in ${MIRROR_NAMES[flags.mirror]}`
    : `The strategy of ${flags.module}`;
  report(game, flags, proofJson(game, proof), () =>
    proofLines(game, proof, subject, flags.drawSuffices ?? false),
  );
  if (!flags.svg) return;
  if (proof.holds) printWarning(`there is no refutation to draw, so ${flags.svg} was not written.`);
  else await saveGallery(flags.svg, game, proofExhibits(game, proof), `${subject} fails in ${game.title}`);
}

export const command: CommandSpec = {
  usage: 'strategy <game>',
  description: 'Prove that a strategy wins against every reply, or refute it, without solving the game.',
  examples: [
    'strategy impartial-tak:size=5 --mirror origin',
    'strategy impartial-tak:size=7 --mirror origin --svg refutation.svg',
    'strategy nim:heaps=3+5+7 --module examples/nim-strategy.js',
  ],
  flags: FLAGS,
  run,
};
