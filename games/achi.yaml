# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Achi
about: Tapatan with four tokens each, which leaves one point empty.
players: [White, Black]
board:
  grid: 3
  edges: [orthogonal, a1-b2-c3, a3-b2-c1]
drop: 4
move: { step: edges }
goals:
  - line: 3
