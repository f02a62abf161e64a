# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Lines of Action
about: Move as far as there are pieces on the line, and gather your pieces into one group.
players: [Black, White]
options:
  size: { about: the side of the board, default: 4, from: 3, to: 12 }
board: { grid: $size }
setup:
  Black: (top | bottom) - corners
  White: (left | right) - corners
move: { slide: king, over: [empty, own], capture: landed, distance: count(any & line) }
goals:
  - if: groups(own, king) == 1
    name: one group
notation: { points: coordinates, moves: captures, sgf: 9 }
look: { board: chequered, pieces: disc }
