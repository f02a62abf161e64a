# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Los Alamos Chess
about: Chess on six by six, with no bishops, no double step and no castling.
players: [White, Black]
board: { grid: 6 }
pieces:
  king: { symbol: ♚, royal: true, move: { betza: K } }
  queen: { symbol: ♛, move: { betza: Q } }
  rook: { symbol: ♜, move: { betza: R } }
  knight: { symbol: ♞, letter: N, move: { betza: N } }
  pawn: { symbol: ♟, move: { betza: fmWfcF }, promote: { to: [queen, rook, knight] } }
setup: rnqknr/pppppp/....../....../PPPPPP/RNQKNR
stuck: draw
notation: { moves: san, pgn: losalamos }
