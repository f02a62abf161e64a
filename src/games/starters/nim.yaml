# Each row is a heap, and the cells to the left of its marker are its counters.
format: 1
name: Nim
shared: true
board: { grid: [7, 3] }
pieces: [marker]
setup: { marker: [d3, f2, g1] }
move: { slide: left }
