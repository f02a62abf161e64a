# yaml-language-server: $schema=../rules.schema.json
format: 1
name: King and rook against king
players: [White, Black]
board: { grid: 8 }
pieces:
  king: { royal: true, move: { step: king, capture: landed } }
  rook: { move: { slide: orthogonal, capture: landed } }
setup: { White: { king: e1, rook: a1 }, Black: { king: e8 } }
stuck: draw
