# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Hex
about: Join your two sides of a rhombus of hexagons.
players: [Red, Blue]
options:
  size: { about: the side of the board, default: 3, from: 1, to: 19 }
  swap: { about: the second player may take over the first move, default: false }
board: { hex: $size }
drop: unlimited
swap: $swap
goals:
  - { connect: [top, bottom], player: Red }
  - { connect: [left, right], player: Blue }
notation: { sgf: 11 }
