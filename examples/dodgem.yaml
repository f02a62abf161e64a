# yaml-language-server: $schema=../rules.schema.json
# Dodgem: each player drives all their cars off the far side. Whoever leaves the other without a move loses.
format: 1
name: Dodgem
players: [North, East]
options:
  size: { default: 6, from: 3, to: 8 }
board: { grid: $size }
seats: [bottom, left]
setup: { both: home-row, empty: a1 }
move:
  - { step: forward, off: true }
  - { step: sideways }
stuck: win
