# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Domineering
about: One player lays dominoes upright and the other across. The last to move wins.
players: [Vertical, Horizontal]
options:
  width: { about: the columns, default: 5, from: 1, to: 12 }
  height: { about: the rows, default: 5, from: 1, to: 12 }
board: { grid: [$width, $height] }
pieces:
  domino: { neutral: true }
move:
  - { drop: stock, shape: [X, X], upright: true, player: Vertical }
  - { drop: stock, shape: [XX], upright: true, player: Horizontal }
