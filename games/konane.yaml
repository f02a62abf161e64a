# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Konane
about: Jump and capture along a row or a column, as often as you like. The last to move wins.
players: [Black, White]
options:
  width: { about: the columns, default: 5, from: 2, to: 12 }
  height: { about: the rows, default: 5, from: 1, to: 12 }
board: { grid: [$width, $height] }
setup:
  Black: dark
  White: light
  empty: [{ column: $width+1/2, row: $height+1/2 }, { column: $width+3/2, row: $height+1/2 }]
move: { hop: orthogonal, over: enemy, capture: jumped, again: may, straight: true }
