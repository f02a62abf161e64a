function dot(a: Float64Array, b: Float64Array): number {
  return a.reduce((sum, entry, i) => sum + entry * b[i], 0);
}

/** Takes `times` × `other` from `vector`. */
function subtract(vector: Float64Array, times: number, other: Float64Array): void {
  for (let i = 0; i < vector.length; i++) vector[i] -= times * other[i];
}

/** A column with less than this share of its length left depends on those before it, up to rounding. */
const NEGLIGIBLE = 1e-13;

/** The factors by which the columns sum most nearly to `wanted`, by modified Gram-Schmidt. */
function leastSquares(columns: readonly Float64Array[], wanted: Float64Array): Float64Array {
  const basis: { vector: Float64Array; factors: Float64Array }[] = [];
  const solution = new Float64Array(columns.length);
  const missing = wanted.slice();
  for (const [index, column] of columns.entries()) {
    const vector = column.slice();
    const factors = solution.map((_, i) => (i === index ? 1 : 0));
    for (const other of basis) {
      const overlap = dot(vector, other.vector) / dot(other.vector, other.vector);
      subtract(vector, overlap, other.vector);
      subtract(factors, overlap, other.factors);
    }
    const square = dot(vector, vector);
    if (!(square > NEGLIGIBLE ** 2 * dot(column, column))) continue;
    const share = dot(missing, vector) / square;
    subtract(missing, share, vector);
    subtract(solution, -share, factors);
    basis.push({ vector, factors });
  }
  return solution;
}

/**
 * Continues a sequence that has become a sum of a few geometric ones, up to `length` terms. This is Prony's
 * method: such a sum obeys a linear recurrence, which is fitted to the later half of the known terms.
 */
export function continued(known: Float64Array, length: number): Float64Array {
  const order = Math.min(24, Math.floor(known.length / 5));
  const from = known.length - Math.min(2 * order, known.length >> 1);
  const columns = Array.from({ length: order }, (_, lag) => known.subarray(from - lag - 1, -lag - 1));
  const factors = leastSquares(columns, known.subarray(from));
  const terms = new Float64Array(length);
  terms.set(known);
  for (let at = known.length; at < length; at++)
    for (let lag = 0; lag < order; lag++) terms[at] += factors[lag] * terms[at - lag - 1];
  return terms;
}
