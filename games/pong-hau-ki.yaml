# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Pong Hau K'i
about: Two tokens each on five points. Leave the opponent without a move.
players: [Red, Blue]
board:
  points: { 0: [0, 0], 1: [2, 0], 2: [1, 1], 3: [0, 2], 4: [2, 2] }
  edges: [0-2-4, 1-2-3, 0-3, 1-4, 3-4]
setup: { Red: [0, 1], Blue: [3, 4] }
move: { step: edges }
