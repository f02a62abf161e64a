import { Option, type Command } from 'commander';
import { InputError } from '../../core/errors.ts';
import type { Game } from '../../core/game.ts';
import { loadGame } from '../../node/load-game.ts';
import { defaultMemory } from '../../node/memory.ts';
import { proveMirror } from '../../studies/strategy/mirror.ts';
import { proveStrategy, type StrategyOptions } from '../../studies/strategy/prove.ts';
import { MIRRORS, type Mirror } from '../../studies/strategy/reflections.ts';
import type { Proof } from '../../studies/strategy/strategy.ts';
import { addCommand, addSolvingFlags, supervision, type SolvingFlags } from '../flags.ts';
import { printWarning } from '../output.ts';
import { saveGallery } from '../penults/gallery.ts';
import { sideOf } from '../selection-flags.ts';
import { proofExhibits, proofJson, proofLines } from '../strategy-text.ts';
import { report } from '../value-text.ts';

const MIRROR_NAMES: Record<Mirror, string> = {
  origin: 'the origin',
  line: 'a centre line',
  diagonal: 'the diagonal',
  vertical: 'the vertical centre line',
  horizontal: 'the horizontal centre line',
  antidiagonal: 'the antidiagonal',
};

interface Flags extends SolvingFlags {
  readonly mirror?: Mirror;
  readonly module?: string;
  readonly side?: string;
  readonly drawSuffices?: boolean;
  readonly exhaustive?: boolean;
  readonly svg?: string;
}

async function prove(game: Game, flags: Flags): Promise<Proof> {
  const { mirror, module, side, drawSuffices, exhaustive, maxPositions, maxMemory = defaultMemory() } = flags;
  const limits = { maxPositions, maxMemory, ...supervision() };
  const options: StrategyOptions = {
    ...limits,
    drawSuffices,
    exhaustive,
    side: side === undefined ? undefined : sideOf(game, side),
  };
  if (mirror) return proveMirror(game, mirror, options);
  if (!module)
    throw new InputError(
      'bad-argument',
      'name a strategy: --mirror origin, line or diagonal, or --module FILE.',
    );
  const { loadStrategy } = await import('../../node/load-strategy.ts');
  return proveStrategy(game, await loadStrategy(module), options);
}

async function run(name: string, flags: Flags): Promise<void> {
  const game = await loadGame(name);
  const proof = await prove(game, flags);
  const subject = flags.mirror
    ? `Mirroring in ${MIRROR_NAMES[flags.mirror]}`
    : `The strategy of ${flags.module}`;
  report(game, flags, proofJson(game, proof), () =>
    proofLines(game, proof, subject, flags.drawSuffices ?? false),
  );
  if (!flags.svg) return;
  if (proof.holds) printWarning(`there is no refutation to draw, so ${flags.svg} was not written.`);
  else await saveGallery(flags.svg, game, proofExhibits(game, proof), `${subject} fails in ${game.title}`);
}

export function register(program: Command): void {
  const command = addCommand(
    program,
    'strategy <game>',
    'Prove that a strategy wins against every reply, or refute it, without solving the game.',
    'strategy impartial-tak:size=5 --mirror origin',
    'strategy impartial-tak:size=7 --mirror origin --svg refutation.svg',
    'strategy nim:heaps=3+5+7 --module examples/nim-strategy.js',
  )
    .addOption(
      new Option('--mirror <axis>', "win at once if possible, or else copy the opponent's move").choices(
        MIRRORS,
      ),
    )
    .addOption(
      new Option('--module <file>', 'follow the function that this module exports').conflicts('mirror'),
    )
    .option(
      '--side <name>',
      'who follows it (default: the first player; for a mirror with no centre, the second)',
    )
    .option('--draw-suffices', 'it holds if it never loses')
    .option('--exhaustive', 'go on after a refutation, and count every position')
    .option('--svg <file>', 'draw the refutation');
  addSolvingFlags(command).action(run);
}
