# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Othello
about: Enclose enemy discs to turn them over. The majority wins.
players: [Black, White]
options:
  width: { about: the columns, default: 4, from: 2, to: 12 }
  height: { about: the rows, default: 4, from: 2, to: 12 }
  scoring: { about: whether only the winner counts or every disc does, choices: [winner, discs] }
  names: { about: how moves name the squares, choices: [players, cells] }
board: { grid: [$width, $height] }
setup:
  Black: [{ column: $width/2, row: $height/2 }, { column: $width/2+1, row: $height/2+1 }]
  White: [{ column: $width/2+1, row: $height/2 }, { column: $width/2, row: $height/2+1 }]
move: { drop: stock, convert: { target: enclosed, required: true } }
pass: forced
goals:
  by: scoring
  winner: { majority: true }
score:
  by: scoring
  discs: { count: count(own) }
notation:
  by: names
  players: { points: from-top, sgf: 2 }
look: { board: felt, pieces: stone }
