import type { Game } from '../core/game.ts';
import { otherPlayer } from '../core/value.ts';
import type { Counterexample, Proof } from '../studies/strategy/strategy.ts';
import { clause, counted, withFullStop } from '../text/words.ts';
import { styled } from './output.ts';
import { galleryLines, type Exhibit } from './penults/gallery.ts';

const GAMES: Record<Counterexample['result'], string> = {
  loss: 'A shortest losing game',
  forfeit: 'A shortest game in which it cannot be followed',
  draw: 'It never loses, but may draw. A shortest drawn game',
  endless: 'It never loses, but play may go on for ever. A game that repeats',
};

export function proofJson<P>(
  { notation, players }: Game<P>,
  { counterexample, side, ...proof }: Proof<P>,
): object {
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
export function proofExhibits<P>({ players, start }: Game<P>, { counterexample }: Proof<P>): Exhibit<P>[] {
  const moves = counterexample?.moves ?? [];
  return moves.map(({ move, player, position }, ply) => ({
    position,
    before: ply === 0 ? start : moves[ply - 1].position,
    caption: [`${ply + 1}. ${players[player]}: ${move}`],
  }));
}

/** `name` is the subject of a sentence, such as "Mirroring in the origin". */
export function proofLines<P>(game: Game<P>, proof: Proof<P>, name: string, drawSuffices: boolean): string[] {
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
    `${GAMES[result]} has ${counted(moves.length, 'ply', 'plies')}${moves.length > 0 ? `: ${moves.map(({ move }) => move).join(' ')}` : '.'}`,
    '',
    ...galleryLines(game, proofExhibits(game, proof)),
    `${ending}: ${withFullStop(reason)}`,
  ];
}
