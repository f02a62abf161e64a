# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Pentago
about: Place a stone, then turn a quarter of the board. A line wins.
players: [White, Black]
options:
  size: { about: the side of the board, choices: [4, 6] }
  line: { about: the stones in a winning line, default: 3, from: 2, to: 6 }
board: { grid: $size, blocks: $size/2 }
move: { drop: stock, then: { rotate: blocks } }
goals:
  - if: lines(own, $line) and lines(enemy, $line)
    result: draw
    name: a line for each player
  - { line: $line, at-once: true }
stuck: draw
