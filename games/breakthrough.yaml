# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Breakthrough
about: Two rows of pawns step forward or diagonally, and capture diagonally. Reach the far row.
players: [White, Black]
options:
  width: { about: the columns, default: 3, from: 1, to: 12 }
  height: { about: the rows, default: 5, from: 4, to: 12 }
board: { grid: [$width, $height] }
setup: { both: { home-rows: 2 } }
move:
  - { step: forward }
  - { step: forward-diagonal, capture: landed }
goals:
  - reach: far-row
look: { board: chequered, pieces: pawn }
