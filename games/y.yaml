# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Y
about: Join all three sides of a triangle of hexagons.
players: [Black, White]
options:
  size: { about: the cells on a side, default: 5, from: 1, to: 19 }
  swap: { about: the second player may take over the first move, default: false }
board: { triangle: $size }
drop: unlimited
swap: $swap
goals: { connect: [left, right, bottom] }
