# yaml-language-server: $schema=../rules.schema.json
format: 1
name: First Box
about: Dots and boxes, won by the first box.
options:
  size: { about: the dots on a side or across+down, default: 3, from: 2, to: 14, most: 2 }
shared: true
board: { dots: $size }
drop: unlimited
goals:
  - square: smallest
