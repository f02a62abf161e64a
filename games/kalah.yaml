# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Kalah
about: Sow seeds round two rows of pits, and gather the most in your store.
players: [South, North]
options:
  pits: { about: the pits on each side, default: 4, from: 1, to: 12 }
  seeds: { about: the seeds in each pit, default: 3, from: 1, to: 10 }
  empty-capture: { about: a last seed is banked even if the pit opposite is empty, default: false }
board: { grid: [$pits, 2] }
piles: $seeds
define:
  across(pit): step(pit, forward)
move:
  sow: anticlockwise
  from: home-row
  store: true
  extra-turn: not to
  effects:
    if: piles(to & home-row, 1) and ($empty-capture or seeds(across(to)) > 0)
    bank: to | across(to)
score:
  until: seeds(home-row) == 0 or seeds(far-row) == 0
  count: seeds(home-row)
notation: { points: pits }
