// Stands for rules/program-half.ts. Games are made and asked without waiting, so a question that finds the half missing
// is broken off, and asked again once it is there.
import type * as Parts from '../../rules/program-parts.ts';

let parts: typeof Parts | undefined;
let isWanted = false;

export function programHalf(): typeof Parts {
  if (parts) return parts;
  isWanted = true;
  throw new Error('the Program is not loaded yet.');
}

export async function loadProgramHalf(): Promise<void> {
  parts ??= await import('../../rules/program-parts.ts');
}

/** Whether anything has missed it, whatever became of the error. */
export function missesProgramHalf(): boolean {
  return isWanted && !parts;
}
