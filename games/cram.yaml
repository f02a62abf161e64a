# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Cram
about: Both players lay dominoes either way. The last to move wins.
options:
  width: { about: the columns, default: 5, from: 1, to: 12 }
  height: { about: the rows, default: 4, from: 1, to: 12 }
shared: true
board: { grid: [$width, $height] }
pieces: [domino]
move: { drop: stock, shape: [XX] }
