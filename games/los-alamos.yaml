# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Los Alamos Chess
about: Chess on six by six, with no bishops, no double step and no castling.
players: [White, Black]
board: { grid: 6 }
pieces:
  king: { royal: true, move: { betza: K } }
  queen: { move: { betza: Q } }
  rook: { move: { betza: R } }
  knight: { letter: N, move: { betza: N } }
  pawn: { move: { betza: fmWfcF }, promote: { to: [queen, rook, knight] } }
setup: rnqknr/pppppp/....../....../PPPPPP/RNQKNR
stuck: draw
notation: { moves: san, pgn: losalamos }
