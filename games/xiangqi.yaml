# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Xiangqi
about: Chinese chess, without its rules on repetition.
players: [Red, Black]
board:
  grid: [9, 10]
  edges: [orthogonal, d1-e2-f3, f1-e2-d3, d10-e9-f8, f10-e9-d8]
define:
  palace: columns(4, 6) & ranks(1, 3)
pieces:
  general:
    letter: K
    royal: true
    move: [{ betza: W, to: palace }, { slide: forward, onto: enemy general }]
  advisor: { letter: A, move: { betza: F, to: palace } }
  elephant: { letter: B, move: { betza: nA, to: { home-rows: 5 } } }
  horse: { letter: N, move: { betza: nN } }
  chariot: { letter: R, move: { betza: R } }
  cannon: { letter: C, move: { betza: mRcpR } }
  soldier:
    letter: P
    move: [{ betza: fW }, { betza: sW, from: { far-rows: 5 } }]
setup: rnbakabnr/........./.c.....c./p.p.p.p.p/........./........./P.P.P.P.P/.C.....C./........./RNBAKABNR
notation: { moves: san }
look: { board: river }
