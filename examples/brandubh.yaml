# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Brandubh
about: The king must reach a corner. The corners and the empty throne are hostile to everyone.
players: [Attackers, Defenders]
board: { grid: 7 }
define:
  throne: centre
  court: throne | near(throne)
  hostile: corners | throne & empty
pieces:
  soldier: { move: { slide: orthogonal, to: ~(corners | throne) } }
  king: { move: { slide: orthogonal } }
setup: ...S.../...S.../...s.../SSsksSS/...s.../...S.../...S...
effects:
  - capture:
      target: enclosed
      along: orthogonal
      length: 1
      only: enemy soldier | enemy king - court
      by: own | hostile
  # On the throne or beside it, the king must be surrounded.
  - if: near(enemy king) in own | throne
    capture: enemy king & court & near(to)
goals:
  - { reach: corners, piece: king, player: Defenders }
  - { lost: king, player: Defenders }
