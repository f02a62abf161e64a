# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Fairy Chess
about: Endings with the pieces of chess and nine more, on boards from three to fifteen a side.
players: [White, Black]
options:
  width: { about: the files, default: 8, from: 3, to: 15 }
  height: { about: the ranks, default: 8, from: 3, to: 15 }
board: { grid: [$width, $height] }
pieces:
  king: { symbol: ♚, royal: true, move: { betza: K } }
  amazon: { letter: Z, move: { betza: QN } }
  queen: { symbol: ♛, move: { betza: Q } }
  chancellor: { letter: C, move: { betza: RN } }
  archbishop: { letter: A, move: { betza: BN } }
  rook: { symbol: ♜, move: { betza: R } }
  nightrider: { letter: S, move: { betza: NN } }
  bishop: { symbol: ♝, move: { betza: B } }
  knight: { symbol: ♞, letter: N, move: { betza: N } }
  commoner: { letter: M, move: { betza: K } }
  camel: { letter: L, move: { betza: C } }
  grasshopper: { move: { betza: gQ } }
  ferz: { move: { betza: F } }
  wazir: { move: { betza: W } }
  pawn: { symbol: ♟, move: { betza: fmWfcF }, promote: { to: [queen, rook, bishop, knight] } }
setup: { White: { king: a1, archbishop: b1 }, Black: { king: { column: 2, row: $height } } }
spare: 4
stuck: draw
notation: { moves: san }
