# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Amazons
about: Move your amazon like a queen, then shoot an arrow that blocks a cell. The last to move wins.
players: [White, Black]
options:
  width: { about: the columns, default: 4, from: 2, to: 12 }
  height: { about: the rows, default: 4, from: 1, to: 12 }
  amazons: { about: the amazons that each player has, choices: [1, 4] }
board: { grid: [$width, $height] }
pieces:
  amazon: {}
  arrow: { neutral: true }
setup:
  by: amazons
  1: { White: a1, Black: { column: $width, row: $height } }
  4:
    both:
      - { rank: 1, column: ($width + 2) / 3 }
      - { rank: 1, column: $width + 1 - ($width + 2) / 3 }
      - { rank: ($height + 2) / 3, column: 1 }
      - { rank: ($height + 2) / 3, column: $width }
move: { slide: king, then: { piece: same, slide: king, shoot: arrow } }
notation: { sgf: 18 }
look: { board: chequered, pieces: { amazon: queen } }
