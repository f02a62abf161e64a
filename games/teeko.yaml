# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Teeko
about: Drop four tokens each, then move them, to make a line or a square.
players: [Black, Red]
options:
  size: { about: the side of the board, default: 5, from: 4, to: 7 }
  goals:
    about: which squares win, named by the number of goals on the 5×5 board
    choices: { 44: standard, 58: advanced, 78: tilted }
  moves: { about: how a token moves, choices: [king, knight] }
  dictated: { about: the drops that go where the opponent says, subset: [1, 2, 3, 4] }
  ban: { about: where the first token may not go, choices: [none, centre, inner] }
board: { grid: $size }
drop: { tokens: 4, dictated: $dictated, ban: $ban }
move: { step: $moves }
goals:
  - line: 4
  - square: { by: goals, 44: smallest, 58: upright, 78: any }
stuck: draw
