# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Chomp
about: Take a cell with all that is above it and to its right. Nobody may take the last.
shared: true
options:
  width: { about: the columns, default: 7, from: 1, to: 20 }
  height: { about: the rows, default: 4, from: 1, to: 20 }
board: { grid: [$width, $height] }
setup: [all]
move:
  remove: any
  from: { not: a1 }
  capture: flood(from, all, up | right)
look: { pieces: square }
