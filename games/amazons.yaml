# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Amazons
about: Move your amazon like a queen, then shoot an arrow that blocks a cell. The last to move wins.
players: [White, Black]
options:
  width: { about: the columns, default: 4, from: 2, to: 12 }
  height: { about: the rows, default: 4, from: 1, to: 12 }
board: { grid: [$width, $height] }
pieces:
  amazon: {}
  arrow: { neutral: true }
setup: { White: a1, Black: { column: $width, row: $height } }
move: { slide: king, then: { piece: same, slide: king, shoot: arrow } }
