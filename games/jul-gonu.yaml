# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Jul-Gonu
about: Step along the lines, and capture the enemies that you enclose.
players: [White, Black]
options:
  size: { about: the side of the board, default: 4, from: 3, to: 8 }
board: { grid: $size }
setup: { both: home-row }
move: { step: orthogonal, capture: { target: enclosed, along: orthogonal } }
goals:
  - fewer: 2
