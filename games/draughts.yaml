# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Draughts
about: International draughts. Men capture backward too, kings fly, and the longest capture is compulsory.
players: [White, Black]
options:
  width: { about: the columns, default: 4, from: 2, to: 12 }
  height: { about: the rows, default: 6, from: 3, to: 12 }
  rows: { about: the rows of men that each player has, default: 2, from: 1, to: 5 }
board: { grid: [$width, $height], only: dark }
pieces:
  man:
    promote: { on: far-row, to: king, late: true }
    move:
      - { step: forward-diagonal }
      - hop: diagonal
        over: enemy
        capture: { target: jumped, late: true }
        again: must
        compulsory: most
  king:
    move:
      - { slide: diagonal }
      - hop: diagonal
        long: both
        over: enemy
        capture: { target: jumped, late: true }
        again: must
        compulsory: most
setup: { man: { home-rows: $rows } }
notation: { points: in-play, moves: captures, pdn: [20, 26, 27] }
