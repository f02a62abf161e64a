# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Go
about: Surround more of the board, counted as stones and territory, with simple ko and no suicide.
players: [Black, White]
options:
  width: { about: the columns, default: 3, from: 1, to: 19 }
  height: { about: the rows, default: 3, from: 1, to: 19 }
  komi: { about: the points that White is given, default: 0, from: 0, to: 361 }
board: { grid: [$width, $height], edges: orthogonal }
state:
  ko: { point: none, fleeting: true }
define:
  dead(stones): stones - flood(stones & near(empty), stones)
  reached(stones): flood(near(stones), empty)
move:
  drop: stock
  to: empty - ko
  capture: dead(enemy)
  leaving: flood(to, own) & near(empty)
  set:
    ko: if(near(to) - enemy == captured, captured, none)
pass: free
score:
  count: count(own | (reached(own) - reached(enemy)))
  handicap: $komi
notation: { points: go, sgf: 1 }
look: { board: crossings }
