# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Checkers
about: English draughts. Jumps are compulsory, and a man is crowned on the far row.
players: [Black, White]
options:
  width: { about: the columns, default: 6, from: 2, to: 12 }
  height: { about: the rows, default: 4, from: 3, to: 12 }
  rows: { about: the rows of men that each player has, default: 1, from: 1, to: 5 }
  names: { about: how moves name the squares, choices: [players, cells] }
board: { grid: [$width, $height], only: dark }
pieces:
  man:
    promote: { on: far-row, to: king }
    move:
      - { step: forward-diagonal }
      - { hop: forward-diagonal, over: enemy, capture: jumped, again: must, compulsory: true }
  king:
    move:
      - { step: diagonal }
      - { hop: diagonal, over: enemy, capture: jumped, again: must, compulsory: true }
setup: { man: { home-rows: $rows } }
notation:
  by: names
  players: { points: in-play-backward, moves: captures, pdn: 21 }
