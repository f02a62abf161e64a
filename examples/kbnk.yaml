# yaml-language-server: $schema=../rules.schema.json
format: 1
name: King, bishop and knight against king
players: [White, Black]
board: { grid: 8 }
pieces:
  king: { royal: true, move: { step: king, capture: landed } }
  bishop: { move: { slide: diagonal, capture: landed } }
  knight: { letter: N, move: { step: knight, capture: landed } }
setup: { White: { king: e1, bishop: c1, knight: b1 }, Black: { king: e8 } }
stuck: draw
