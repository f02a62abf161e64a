# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Nine Holes
about: Drop three tokens each, then move them anywhere, to fill a row or a column.
players: [White, Black]
board: { grid: 3, edges: orthogonal }
drop: 3
move: { fly: true }
goals:
  - line: 3
