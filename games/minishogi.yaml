# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Minishogi
about: Shōgi on five by five, without its rule on repetition.
players: [Sente, Gote]
board: { grid: 5 }
define:
  zone: if(from & far-row, all, far-row)
pieces:
  king: { royal: true, move: { betza: K } }
  gold: { move: { betza: WfF } }
  silver: { move: { betza: FfW }, promote: { on: zone, to: promoted-silver, optional: true } }
  bishop: { move: { betza: B }, promote: { on: zone, to: horse, optional: true } }
  rook: { move: { betza: R }, promote: { on: zone, to: dragon, optional: true } }
  pawn: { move: { betza: fW }, promote: { to: tokin } }
  promoted-silver: { letter: V, captured-as: silver, move: { betza: WfF } }
  horse: { captured-as: bishop, move: { betza: BW } }
  dragon: { captured-as: rook, move: { betza: RF } }
  tokin: { captured-as: pawn, move: { betza: WfF } }
setup: rbsgk/....p/...../P..../KGSBR
captured: hand
move:
  - { drop: hand, piece: [gold, silver, bishop, rook] }
  - drop: hand
    piece: pawn
    to: ~far-row - through(own pawn, vertical)
    leaving: not (step(to, forward) & enemy king) or enemy can-move
notation: { moves: san }
