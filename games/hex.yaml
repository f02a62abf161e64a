# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Hex
about: Join your two sides of a rhombus of hexagons. There is no swap rule.
players: [Red, Blue]
options:
  size: { about: the side of the board, default: 3, from: 1, to: 19 }
board: { hex: $size }
drop: unlimited
goals:
  - { connect: [top, bottom], player: Red }
  - { connect: [left, right], player: Blue }
