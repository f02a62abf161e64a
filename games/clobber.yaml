# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Clobber
about: On a full board, move onto a neighbouring enemy. The last to move wins.
players: [White, Black]
options:
  width: { about: the columns, default: 4, from: 1, to: 12 }
  height: { about: the rows, default: 4, from: 1, to: 12 }
board: { grid: [$width, $height] }
setup: { White: dark, Black: light }
move: { step: orthogonal, onto: enemy }
