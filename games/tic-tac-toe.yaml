# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Tic-tac-toe
about: Noughts and crosses. Three in a line wins.
players: [X, O]
options:
  misere: { about: three in a line loses, default: false }
board: { grid: 3 }
drop: unlimited
goals:
  - line: 3
    result: { by: misere, false: win, true: loss }
stuck: draw
