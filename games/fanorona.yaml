# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Fanorona
about: Capture the line that you approach or withdraw from, and go on capturing if you like.
players: [White, Black]
options:
  width: { about: the columns, choices: [5, 3, 9] }
  height: { about: the rows, choices: [3, 5] }
board:
  grid: [$width, $height]
  edges: [orthogonal, { along: diagonal, within: dark }]
define:
  middle: rows($height / 2 + 1) - centre
  black-middle: where(middle, column(it) % 2 == (column(it) <= $width / 2))
setup:
  White: ranks(1, $height / 2) | middle - black-middle
  Black: ranks(1, $height / 2) | black-middle
move:
  - { step: edges }
  - step: edges
    capture: [approach, withdrawal]
    choose: true
    compulsory: true
    again: may
    veer: true
notation: { points: coordinates }
