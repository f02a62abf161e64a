# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Dots and Boxes
about: Draw lines between dots. Whoever closes a box scores it, and moves again.
players: [First, Second]
options:
  width: { about: the boxes across, default: 2, from: 1, to: 9 }
  height: { about: the boxes down, default: 2, from: 1, to: 9 }
board: { dots: [$width+1, $height+1] }
pieces: { stroke: { neutral: true } }
move:
  drop: stock
  score: boxes(any, to)
  extra-turn: boxes(any, to) > 0
