# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Picaria
about: Tapatan with steps in all eight directions.
players: [White, Black]
board: { grid: 3, edges: king }
drop: 3
move: { step: edges }
goals:
  - line: 3
