# yaml-language-server: $schema=../rules.schema.json
format: 1
name: Quarto
about: Place the piece that you were handed, and hand over the next. Four alike in a line win.
shared: true
board: { grid: 4 }
pieces: { a: A, b: B, c: C, d: D, e: E, f: F, g: G, h: H, i: I, j: J, k: K, l: L, m: M, n: N, o: O, p: P }
define:
  tall: [a, b, c, d, e, f, g, h]
  pale: [a, b, c, d, i, j, k, l]
  round: [a, b, e, f, i, j, m, n]
  solid: [a, c, e, g, i, k, m, o]
  shared(trait): lines(trait, 4) or lines(any - trait, 4)
move:
  - { give: any, if: not any and hand(any) == 0 }
  - { drop: hand, then: { give: any, if: not kind }, continue: if-able }
goals:
  - if: shared(tall) or shared(pale) or shared(round) or shared(solid)
    name: four in a line with a trait in common
    at-once: true
stuck: draw
look: { pieces: traits }
