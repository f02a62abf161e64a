/** Undefined where the browser refuses: one that blocks storage throws at the mere mention of it, and so does a full one. */
export function withStorage<Result>(use: (storage: Storage) => Result): Result | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
