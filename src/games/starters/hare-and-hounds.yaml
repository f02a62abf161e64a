# Here the hare has escaped once it reaches the hounds' end of the board.
format: 1
name: Hare and Hounds
players: [Hounds, Hare]
board:
  # prettier-ignore
  points: {
    b3: [1, 0], c3: [2, 0], d3: [3, 0],
    a2: [0, 1], b2: [1, 1], c2: [2, 1], d2: [3, 1], e2: [4, 1],
    b1: [1, 2], c1: [2, 2], d1: [3, 2] }
  # prettier-ignore
  edges: [
    a2-b2-c2-d2-e2, b3-c3-d3, b1-c1-d1, b1-b2-b3, c1-c2-c3, d1-d2-d3,
    b3-c2-d1, b1-c2-d3, a2-b3, a2-b1, d3-e2, d1-e2 ]
setup: { Hounds: [b3, a2, b1], Hare: e2 }
move:
  - { step: edges, player: Hare }
  - { step: edges, player: Hounds, from: a2 }
  - { step: edges, player: Hounds, from: [b1, b2, b3], to: { not: a2 } }
  - { step: edges, player: Hounds, from: [c1, c2, c3], to: { not: [b1, b2, b3] } }
  - { step: edges, player: Hounds, from: [d1, d2, d3], to: { not: [c1, c2, c3] } }
goals:
  - { pattern: { own: a2 }, name: escaped, player: Hare }
