/** Short, since it may stand in a link. */
export function freshSeed(): number {
  return Math.floor(Math.random() * 1_000_000);
}
