# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Six Men's Morris
about: Drop six tokens each, then step. A mill of three captures.
players: [White, Black]
options:
  flying: { about: a player with three tokens moves anywhere, default: false }
board:
  # prettier-ignore
  points: {
    a5: [0, 0], c5: [2, 0], e5: [4, 0],
    b4: [1, 1], c4: [2, 1], d4: [3, 1],
    a3: [0, 2], b3: [1, 2], d3: [3, 2], e3: [4, 2],
    b2: [1, 3], c2: [2, 3], d2: [3, 3],
    a1: [0, 4], c1: [2, 4], e1: [4, 4] }
  # prettier-ignore
  edges: [
    a5-c5-e5, e5-e3-e1, e1-c1-a1, a1-a3-a5,
    b4-c4-d4, d4-d3-d2, d2-c2-b2, b2-b3-b4,
    c5-c4, e3-d3, c1-c2, a3-b3 ]
drop: 6
move:
  - step: edges
  - { by: flying, true: { fly: true, tokens: 3 } }
mills: { line: 3 }
goals:
  - fewer: 3
