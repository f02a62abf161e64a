# yaml-language-server: $schema=../rules.schema.json
format: 1
name: NoGo
about: Go in which a stone may neither capture nor be left without a liberty. The last to move wins.
players: [Black, White]
options:
  width: { about: the columns, default: 4, from: 1, to: 19 }
  height: { about: the rows, default: 3, from: 1, to: 19 }
board: { grid: [$width, $height], edges: orthogonal }
define:
  breathing(stones): flood(near(empty), stones) == stones
move: { drop: stock, leaving: breathing(own) and breathing(enemy) }
notation: { points: go, sgf: 1 }
look: { board: crossings }
