# yaml-language-server: $schema=../rules.schema.json
format: 1
name: The L Game
about: Move your L, and then if you like one of the two neutral pieces.
players: [Red, Blue]
board: { grid: 4 }
pieces:
  ell: {}
  coin: { neutral: true }
setup: { Red: [b4, c4, c3, c2], Blue: [b3, b2, b1, c1], coin: [a4, d1] }
move:
  fly: true
  shape: [X., X., XX]
  then: { piece: coin, fly: true }
  continue: may
