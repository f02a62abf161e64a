// Tests each capability that a game claims against its plain moves.
import { checkArguments, whole } from '../core/arguments.ts';
import { messageOf } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { makeTick, type Supervision, type Tick } from '../core/supervision.ts';
import { withFullStop } from '../text/words.ts';
import { indexTest, unmovesTest } from './check/indexes.ts';
import { diagramTest, impurityAt, keyTest, notationTest } from './check/positions.ts';
import { isAffordable, Sample } from './check/sample.ts';
import { colourTest, scoreTest, symmetryTest, textOf, type AspectTest } from './check/aspects.ts';
import { Random } from './random.ts';

export const DEFAULT_CHECKED_POSITIONS = 20_000;

export interface CheckOptions extends Supervision {
  /** Roughly the most positions to test. By default 20,000. */
  readonly positions?: number;
  readonly seed?: number;
}

export type Aspect =
  'moves' | 'key' | 'notation' | 'diagram' | 'symmetries' | 'colours' | 'score' | 'un-moves' | 'index';

export interface Fault {
  readonly aspect: Aspect;
  /** In the game's notation. */
  readonly position: string;
  readonly reason: string;
}

export interface Check {
  /** How many positions were tested. */
  readonly positions: number;
  /** Whether those are all that the game has. */
  readonly complete: boolean;
  /** What was tested. A capability that the game does not claim is absent. */
  readonly aspects: readonly Aspect[];
  /** The tiers whose numbering was not tested, because its tables are too large. */
  readonly untestedTiers: readonly string[];
  /** The first fault of each aspect. */
  readonly faults: readonly Fault[];
}

function testsOf<P>(game: Game<P>): Map<Aspect, AspectTest<P>> {
  const tests: [Aspect, AspectTest<P> | undefined][] = [
    ['key', keyTest(game)],
    ['notation', notationTest(game)],
    ['diagram', diagramTest(game)],
    ['symmetries', symmetryTest(game)],
    ['colours', colourTest(game)],
    ['score', scoreTest(game)],
    ['un-moves', unmovesTest(game)],
    ['index', indexTest(game)],
  ];
  return new Map(tests.flatMap(([aspect, test]) => (test ? [[aspect, test]] : [])));
}

/** Runs one test at one position. An exception that the game throws counts as a fault. */
function faultAt<P>(
  game: Game<P>,
  aspect: Aspect,
  position: P,
  test: () => string | undefined,
): Fault | undefined {
  let reason: string | undefined;
  try {
    reason = test();
  } catch (error) {
    reason = messageOf(error);
  }
  return reason === undefined
    ? undefined
    : { aspect, position: textOf(game, position), reason: withFullStop(reason) };
}

async function runTests<P>(
  game: Game<P>,
  { entries, isComplete }: Sample<P>,
  tests: Map<Aspect, AspectTest<P>>,
  tick: Tick,
): Promise<Fault[]> {
  const faults = new Map<Aspect, Fault>();
  let number = 0;
  function some<Item>(items: readonly Item[], most: number): readonly Item[] {
    const stride = Math.ceil(items.length / most);
    return isComplete ? items : items.filter((_, at) => (at + number) % stride === 0);
  }
  for (const { twins, parents } of entries.values()) {
    await tick('checking', number++ / entries.size);
    const [position] = twins;
    const subject = { position, twins, parents, entries, moves: game.moves(position), some };
    for (const [aspect, test] of tests) {
      const fault = faults.has(aspect) ? undefined : faultAt(game, aspect, position, () => test(subject));
      if (fault) faults.set(aspect, fault);
    }
  }
  return [...faults.values()];
}

/** Needs no table, so it also serves games that are too large to solve. */
export async function checkGame<P>(game: Game<P>, options: CheckOptions = {}): Promise<Check> {
  checkArguments(options, { positions: whole(1) });
  const tick = makeTick(options);
  const sample = new Sample(
    game,
    new Random(options.seed ?? 1),
    options.positions ?? DEFAULT_CHECKED_POSITIONS,
  );
  const report = (aspects: Aspect[], faults: Fault[], untestedTiers: string[] = []): Check => {
    return { positions: sample.entries.size, complete: sample.isComplete, aspects, untestedTiers, faults };
  };
  // The other tests rely on `moves` and `key`, so after a fault in those they would only report it again.
  for (const position of sample.gather()) {
    await tick('gathering positions', 0);
    const fault = faultAt(game, 'moves', position, () => impurityAt(game, position));
    if (fault) return report(['moves'], [fault]);
  }
  const tests = testsOf(game);
  const faults = await runTests(game, sample, tests, tick);
  const keyFault = faults.find(({ aspect }) => aspect === 'key');
  if (keyFault) return report(['moves', 'key'], [keyFault]);
  const tiers = new Set(game.space?.sections().map(({ tier }) => tier));
  const untested = [...tiers].filter((tier) => !isAffordable(tier)).map(({ name }) => name);
  return report(['moves', ...tests.keys()], faults, untested);
}
