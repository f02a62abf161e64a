import type { Interval } from '../../analysis/intervals.ts';

/** A share as a percentage, which never rounds to none or all. */
export function shareText(share: number): string {
  if (share === 0 || share === 1) return `${100 * share}%`;
  if (share > 0.9995) return 'over 99.9%';
  if (share < 1e-4) return 'under 0.01%';
  return `${share < 0.01 ? (100 * share).toPrecision(2) : (100 * share).toFixed(1)}%`;
}

export function intervalText({ low, high }: Interval, format: (end: number) => string): string {
  return `${format(low)} to ${format(high)}`;
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}
