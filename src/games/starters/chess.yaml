# The men of chess on a board that is small enough to solve. Pawns have no double step.
format: 1
name: Small chess
players: [White, Black]
board: { grid: 4 }
pieces:
  king: { royal: true, move: { step: king, capture: landed } }
  queen: { move: { slide: king, capture: landed } }
  rook: { move: { slide: orthogonal, capture: landed } }
  bishop: { move: { slide: diagonal, capture: landed } }
  knight: { letter: N, move: { step: knight, capture: landed } }
  pawn:
    promote: { on: far-row, to: [queen, rook, bishop, knight] }
    move:
      - { step: forward }
      - { step: forward-diagonal, onto: enemy }
setup:
  White: { king: a1, rook: b1, pawn: a2 }
  Black: { king: d4 }
stuck: draw
