# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Gobblet Gobblers
about: Three in a line, where a piece may cover any smaller one, and may move again.
players: [Orange, Blue]
options:
  sizes: { about: the sizes of piece, default: 2, from: 1, to: 3 }
  copies: { about: the pieces of each size that each player has, default: 2, from: 1, to: 4 }
board: { grid: 3 }
stacks: 3
pieces:
  small:
    hand: $copies
    move: [{ drop: hand }, { fly: true }]
  medium:
    by: sizes
    3:
      hand: $copies
      move:
        - { drop: hand, onto: [empty, small], cover: true }
        - { fly: true, onto: [empty, small], cover: true }
  large:
    by: sizes
    1: null
    else:
      hand: $copies
      move:
        - { drop: hand, onto: &smaller [empty, small, { by: sizes, 3: medium }], cover: true }
        - { fly: true, onto: *smaller, cover: true }
goals:
  - { line: 3, after: enemy }
  - { line: 3 }
look: { pieces: nested }
