# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Impartial Tic
about: Drop shared tokens. The first to fill a row or a column wins.
options:
  size: { about: the side of the board or width+height, default: 4, from: 2, to: 20, most: 2 }
  diagonals: { about: the long diagonals win too, default: false }
shared: true
board: { grid: $size }
drop: unlimited
goals:
  - line: full
    along: { by: diagonals, true: king, false: orthogonal }
