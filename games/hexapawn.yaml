# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Hexapawn
about: Pawns step forward and capture diagonally. Reach the far row.
players: [White, Black]
options:
  width: { about: the columns, default: 3, from: 1, to: 12 }
  height: { about: the rows, default: 3, from: 3, to: 12 }
board: { grid: [$width, $height] }
setup: { both: home-row }
move:
  - { step: forward }
  - { step: forward-diagonal, onto: enemy }
goals:
  - reach: far-row
look: { board: chequered, pieces: pawn }
