# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Impartial Tak
about: Drop shared tokens. The first to complete a road between opposite edges wins.
options:
  size: { about: the side of the board or width+height, default: 4, from: 2, to: 20, most: 2 }
shared: true
board: { grid: $size }
drop: unlimited
goals:
  - { connect: [top, bottom], name: a road from top to bottom }
  - { connect: [left, right], name: a road from left to right }
