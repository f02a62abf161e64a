# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Oware
about: Sow round two rows of pits, and capture the twos and threes on the other side.
players: [South, North]
options:
  pits: { about: the pits on each side, default: 3, from: 1, to: 6 }
  seeds: { about: the seeds in each pit, default: 3, from: 1, to: 4 }
board: { grid: [$pits, 2] }
piles: $seeds
define:
  # The last pit, and those before it for as long as they have two or three seeds.
  taken: flood(to, piles(far-row, 2, 3), opposite(direction))
move:
  sow: anticlockwise
  from: home-row
  skip: from
  # A move that would capture all of the opponent's seeds captures none.
  effects: { if: seeds(far-row - taken) > 0, bank: taken }
  # An opponent who has no seeds must be given some.
  leaving: seeds(far-row) > 0
score:
  count: seeds(home-row)
