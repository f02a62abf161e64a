# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Dōbutsu shōgi
about: Shogi on three by four, with drops. Capture the lion, or bring yours safely to the far row.
players: [Sente, Gote]
options:
  names: { about: how moves name the squares, choices: [players, cells] }
board: { grid: [3, 4] }
pieces:
  lion: { move: { step: king, capture: landed } }
  giraffe: { move: { step: orthogonal, capture: landed } }
  elephant: { move: { step: diagonal, capture: landed } }
  chick: { move: { step: forward, capture: landed }, promote: { on: far-row, to: hen } }
  hen: { move: { step: [orthogonal, forward-diagonal], capture: landed }, captured-as: chick }
setup: gle/.c./.C./ELG
captured: hand
move: { drop: hand }
goals:
  - { lost: lion }
  - { reach: far-row, piece: lion, secure: true }
notation:
  by: names
  players: { moves: san, pgn: dobutsu }
