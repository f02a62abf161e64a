import { describe, expect, it } from 'vitest';
import { loadGame, perft } from '../../src/node/index.ts';

const CHESS = 'examples/chess.yaml';

describe('the lines of play', () => {
  it.each([
    ['checkers:width=8,height=8,rows=3', 8, 845_931],
    ['draughts:width=10,height=10,rows=4', 7, 1_049_442],
    ['othello:width=8,height=8', 8, 390_216],
    ['breakthrough:width=8,height=8', 4, 256_036],
    ['amazons:width=10,height=10,amazons=4', 1, 2176],
    ['connect-four:width=7,height=6', 7, 823_536],
    ['tic-tac-toe', 9, 127_872],
    ['lines-of-action:size=8', 4, 1_563_208],
    ['quoridor:width=9,height=9,walls=10', 2, 16_677],
    ['fanorona:width=9,height=5', 5, 431_830],
    ['ultimate-tic-tac-toe', 4, 55_080],
    ['xiangqi', 3, 79_666],
    ['minishogi', 5, 533_203],
    ['los-alamos', 5, 191_846],
    [CHESS, 4, 197_281],
  ])('of %s at depth %i are as published', async (name, depth, nodes) => {
    expect((await perft(await loadGame(name), depth)).nodes).toBe(nodes);
  });

  it.each([
    ['r...k..r/p.ppqpb./bn..pnp./...PN.../.p..P.../..N..Q.p/PPPBBPPP/R...K..R W', 3, 97_862],
    ['......../..p...../...p..../KP.....r/.R...p.k/......../....P.P./........ W unmoved=-', 5, 674_624],
    [
      'r...k..r/Pppp.ppp/.b...nbN/nP....../BBP.P.../q....N../Pp.P..PP/R..Q.RK. W unmoved=a8+e8+h8',
      4,
      422_333,
    ],
    ['rnbq.k.r/pp.Pbppp/..p...../......../..B...../......../PPP.NnPP/RNBQK..R W unmoved=a1+e1+h1', 3, 62_379],
    ['r....rk./.pp.qppp/p.np.n../..b.p.B./..B.P.b./P.NP.N../.PP.QPPP/R....RK. W unmoved=-', 3, 89_890],
  ])('of chess from %s are as published', async (text, depth, nodes) => {
    const game = await loadGame(CHESS);
    expect((await perft(game, depth, game.notation.parse(text))).nodes).toBe(nodes);
  });

  it('are as many for the L game as a rules file and as code', async () => {
    const games = await Promise.all(['examples/l-game.yaml', 'l-game'].map((name) => loadGame(name)));
    const [file, code] = await Promise.all(games.map((game) => perft(game, 2)));
    expect([file.moves.length, file.nodes]).toEqual([65, code.nodes]);
  });

  it('are the same by the interpreter, and add up over the first moves', async () => {
    const game = await loadGame('examples/brandubh.yaml');
    const plain = await perft(game, 2, game.start, { engine: 'general' });
    expect(plain.moves.reduce((sum, { nodes }) => sum + nodes, 0)).toBe((await perft(game, 2)).nodes);
  });

  it('are one of no plies, and none beyond the end', async () => {
    const game = await loadGame('tic-tac-toe');
    const over = game.notation.parse('XXX/OO./... O');
    expect(await Promise.all([0, 1].map(async (depth) => (await perft(game, depth, over)).nodes))).toEqual([
      1, 0,
    ]);
    await expect(perft(game, -1)).rejects.toThrow('depth');
  });
});
