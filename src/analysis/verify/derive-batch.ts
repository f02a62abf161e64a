// One batch of a tier's indexes, as a thread derives it.
import type { IndexBatch } from './batches.ts';
import { doubtsAt } from './cycles.ts';
import { expand, faultOf, valueText, type Evidence } from './derive.ts';
import { noFindings, noteFault, notePosition, type Findings } from './findings.ts';
import { evidentFault, imagesAt, isChosen } from './unlisted.ts';

export function deriveBatch<P>(evidence: Evidence<P>, batch: IndexBatch): Findings {
  const { game, space, tier } = evidence;
  const { palette, symbols } = evidence.values.get(tier)!;
  const findings = noFindings();
  const note = (position: P, fault: string | undefined): void =>
    notePosition(findings, game, position, fault);
  function visit(index: number): void {
    const position = tier.positionAt(index);
    const stored = palette[symbols[index]];
    if (position === undefined) {
      if (symbols[index] !== 0)
        noteFault(
          findings,
          () => `index ${index}`,
          `holds no position, but is stored as ${valueText(stored)}`,
        );
      return;
    }
    findings.checked++;
    const canonical = tier.indexOf(position);
    // A repeat is right if it agrees with its class, which is derived in its own turn.
    if (canonical !== index && symbols[canonical] === symbols[index] && !(batch instanceof Float64Array))
      return;
    const expansion = expand(evidence, position, stored);
    const fault = faultOf(evidence, expansion);
    if (fault !== undefined) return note(position, fault);
    findings.doubts |= doubtsAt(evidence, index, expansion, findings.doubts);
    for (const image of imagesAt(evidence, index, position)) {
      const imageFault = faultOf(evidence, expand(evidence, image, stored));
      note(
        image,
        imageFault &&
          `is taken for an image of ${JSON.stringify(game.notation.format(position))} and ${imageFault}`,
      );
    }
    if (space.coverage !== 'undecided') return;
    // Testing an evident value takes the moves of each of that position's moves.
    const cost = expansion.moves.length ** 2;
    for (const [move, next] of expansion.moves.entries())
      if (isChosen(evidence, index, -1 - move, cost)) note(next, evidentFault(evidence, next));
  }
  if (batch instanceof Float64Array) batch.forEach(visit);
  else for (let index = batch.begin; index < batch.end; index++) visit(index);
  return findings;
}
