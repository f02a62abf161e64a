# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Quoridor
about: Race your pawn to the far row, and put up walls that lengthen the other's way.
players: [White, Black]
options:
  width: { about: the columns, default: 5, from: 2, to: 9 }
  height: { about: the rows, default: 3, from: 3, to: 11 }
  walls: { about: the walls that each player has, default: 1, from: 0, to: 20 }
board: { grid: [$width, $height], between: true }
state:
  walls: { counter: $walls, start: $walls, each: true }
define:
  way: flood(own pawn, cells | gaps - wall) & far-row
pieces:
  pawn:
    move:
      - path: [orthogonal, straight]
      - path: [orthogonal, { step: straight, onto: enemy }, straight, straight]
      - path:
          - orthogonal
          - step: straight
            onto: enemy
            if: not step(to, direction) & empty
          - turn
          - straight
  wall: { neutral: true }
setup: { pawn: { rank: 1, column: $width/2+1 } }
move:
  drop: stock
  piece: wall
  shape: [XXX]
  to: [gaps, crossings]
  if: walls > 0 and count(to & crossings) == 1
  set: { walls: walls - 1 }
  leaving: own way and enemy way
goals: { reach: far-row }
look: { pieces: { pawn: pawn } }
