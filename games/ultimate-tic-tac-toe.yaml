# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Ultimate Tic-Tac-Toe
about: Nine boards of tic-tac-toe. The cell that you mark names the board on which the opponent must play.
players: [X, O]
board: { grid: 9, blocks: 3 }
state:
  next: { points: none }
define:
  won: block(lines(own, 3, within-blocks(king)))
  open: block(empty) - own won - enemy won
move:
  drop: stock
  to: if(next, next, open)
  set:
    next: block-at(to) & open
goals:
  - if: lines(won, 9)
    name: three boards in a line
stuck: draw
