# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Mū tōrere
about: The Māori game on a star, with one empty point. Leave the opponent without a move.
players: [Black, White]
options:
  points: { about: the points of the star, default: 8, choices: [4, 6, 8, 10, 12, 14, 16, 18, 20] }
  restriction: { about: which moves need an enemy neighbour, choices: [centre, none, every-move] }
board: { star: $points }
setup:
  Black: { from: 1, to: $points/2 }
  White: { from: $points/2+1, to: $points }
move:
  by: restriction
  centre:
    - { step: edges, to: ring }
    - { step: edges, to: centre, touching: enemy }
  none: { step: edges }
  every-move: { step: edges, touching: enemy }
