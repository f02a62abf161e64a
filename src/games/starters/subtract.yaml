# The cells to the left of the marker are the counters of the heap.
format: 1
name: Subtraction game
shared: true
board: { grid: [21, 1] }
pieces: [marker]
setup: { marker: u1 }
move: { slide: left, distance: [1, 3] }
