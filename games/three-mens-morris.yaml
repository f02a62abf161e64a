# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Three Men's Morris
about: Drop three tokens each, then step along the lines, to fill a row or a column.
players: [White, Black]
board: { grid: 3, edges: orthogonal }
drop: 3
move: { step: edges }
goals:
  - line: 3
