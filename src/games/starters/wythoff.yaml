# The cells to the left of the queen are one heap, and those below her are the other.
format: 1
name: Wythoff's game
shared: true
board: { grid: [11, 7] }
pieces: [queen]
setup: { queen: k7 }
move: { slide: [left, down, down-left] }
