# yaml-language-server: $schema=../rules.schema.json
# Fox and Geese on the cross of 33 points, without diagonals. The geese win by penning the fox, and lose with fewer than four.
format: 1
name: Fox and Geese
players: [Geese, Fox]
board: { grid: 7, blocked: [a1, b1, a2, b2, f1, g1, f2, g2, a6, b6, a7, b7, f6, g6, f7, g7] }
setup: { Geese: [c1, d1, e1, c2, d2, e2, a3, b3, c3, d3, e3, f3, g3], Fox: d4 }
move:
  - { step: orthogonal }
  - { hop: orthogonal, over: enemy, capture: jumped, again: may, player: Fox }
goals: { fewer: 4, player: Geese }
