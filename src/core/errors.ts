/** A place in a file. Lines and columns count from 1. */
export interface Place {
  readonly file: string;
  readonly line?: number;
  readonly column?: number;
}

/** Every error that Retrosolve raises on purpose. `code` is stable; the message is for people. */
export class RetrosolveError extends Error {
  override name = 'RetrosolveError';
  readonly code: string;

  constructor(code: string, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export type InputErrorCode =
  | 'unknown-game'
  | 'bad-option'
  | 'bad-rules'
  | 'bad-module'
  | 'bad-position'
  | 'bad-move'
  | 'bad-file'
  | 'bad-argument'
  | 'not-applicable'
  | 'too-large';

/** The input was at fault, and the message says how to mend it. */
export class InputError extends RetrosolveError {
  override name = 'InputError';
  declare readonly code: InputErrorCode;
  /** The message without its place. */
  readonly reason: string;
  readonly place: Place | undefined;

  constructor(code: InputErrorCode, reason: string, place?: Place, options?: ErrorOptions) {
    super(code, place ? `${formatPlace(place)}: ${reason}` : reason, options);
    this.reason = reason;
    this.place = place;
  }
}

function formatPlace({ file, line, column }: Place): string {
  return [file, line, column].filter((part) => part !== undefined).join(':');
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The result of `work`, or the `InputError` with which it refuses. Any other error passes. */
export function attempt<Result>(work: () => Result): Result | InputError {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

export function succeeds(work: () => unknown): boolean {
  return !(attempt(work) instanceof InputError);
}

export function refuseFile(reason: string, place: Place): never {
  throw new InputError('bad-file', reason, place);
}

/** The refusal to make a table, which a search may get round. */
export class NoTableFits extends InputError {
  constructor(reason: string, place?: Place) {
    super('too-large', reason, place);
  }
}
