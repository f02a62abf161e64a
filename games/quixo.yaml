# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Quixo
about: Lift a cube from the rim and push it in at another end of its row or column. Make a full line.
players: [X, O]
options:
  size: { about: the side of the board, default: 3, from: 2, to: 8 }
board: { grid: $size }
move: { shift: orthogonal, from: rim, piece: [own, empty] }
goals:
  - { line: full, after: enemy } # A line that you give the opponent counts before your own.
  - { line: full, after: own }
look: { pieces: cube }
