# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Notakto
about: Both players mark the same way. Whoever completes a row, column or diagonal loses.
options:
  size: { about: the side of the board or width+height, default: 3, from: 2, to: 20, most: 2 }
shared: true
board: { grid: $size }
drop: unlimited
goals:
  - { line: full, result: loss }
look: { pieces: sign }
