# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Dao
about: Four tokens each slide as far as they can, to make a line, a square or the corners.
players: [Black, White]
board: { grid: 4 }
setup:
  Black: [a4, b3, c2, d1]
  White: [a1, b2, c3, d4]
move: { slide: king, farthest: true }
goals:
  - { enclosed: corners, name: a corner token with three enemy neighbours }
  - { line: 4, along: orthogonal }
  - { square: smallest }
  - { pattern: { own: corners }, name: the four corners }
