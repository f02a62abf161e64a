# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Chess
about: All of chess, without the rules on repetition and fifty moves.
players: [White, Black]
board: { grid: 8 }
state:
  unmoved: { points: [a1, e1, h1, a8, e8, h8] }
  passed: { point: none, fleeting: true }
pieces:
  king:
    royal: true
    move:
      - { betza: K }
      - slide: horizontal
        distance: 2
        from: unmoved
        if: ray(from, direction) & unmoved & own rook and not attacked(from | step(from, direction))
        then: { piece: rook, hop: horizontal, long: before, from: unmoved, to: between(origin, same) }
  queen: { move: { betza: Q } }
  rook: { move: { betza: R } }
  bishop: { move: { betza: B } }
  knight: { letter: N, move: { betza: N } }
  pawn:
    promote: { to: [queen, rook, bishop, knight] }
    move:
      - { betza: fmWfcF }
      - slide: forward
        distance: 2
        from: { rank: 2 }
        set:
          passed: step(from, forward)
      - step: forward-diagonal
        to: passed
        capture: step(to, backward) & enemy pawn
effects: { set: { unmoved: unmoved - from - to } }
setup: rnbqkbnr/pppppppp/......../......../......../......../PPPPPPPP/RNBQKBNR
stuck: draw
notation: { moves: san, pgn: standard }
