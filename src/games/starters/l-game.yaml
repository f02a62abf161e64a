# The board and the pieces of the L game. A rules file cannot lift a whole L, so here one of its squares moves at a
# time, and the game is won by making a block.
format: 1
name: After the L game
players: [Red, Blue]
board: { grid: 4 }
pieces:
  square: {}
  stone: { neutral: true }
setup: { Red: [b4, c4, c3, c2], Blue: [b3, b2, b1, c1], stone: [a4, d1] }
move: { step: orthogonal, then: { piece: stone, step: orthogonal }, continue: may }
goals:
  - { shape: [XX, XX], name: a block }
