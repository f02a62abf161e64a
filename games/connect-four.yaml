# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Connect Four
about: Tokens fall down the columns. Four in a line wins.
players: [Red, Yellow]
options:
  width: { about: the columns, default: 5, from: 1, to: 12 }
  height: { about: the rows, default: 4, from: 1, to: 12 }
  names: { about: how moves name the squares, choices: [players, cells] }
board: { grid: [$width, $height] }
drop: { gravity: true }
goals:
  - line: 4
stuck: draw
notation:
  by: names
  players: { points: columns }
