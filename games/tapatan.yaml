# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Tapatan
about: Three Men's Morris with the two long diagonals.
players: [White, Black]
options:
  ban: { about: where the first token may not go, choices: [none, centre] }
board:
  grid: 3
  edges: [orthogonal, a1-b2-c3, a3-b2-c1]
drop: { tokens: 3, ban: $ban }
move: { step: edges }
goals:
  - line: 3
