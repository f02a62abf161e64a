import type { Option, Settings } from '../../core/options.ts';
import { distanceBetween } from './variants.ts';

/**
 * The smallest changes that turn a variant into one of `drawn`: those that touch the fewest options, and that no
 * other beats by moving the same options less far. Each gives the new settings of the options that it touches.
 */
export function remediesFor(
  options: readonly Option[],
  unfair: Settings,
  drawn: readonly Settings[],
): Settings[] {
  const changes = drawn.map((settings) => ({
    settings,
    touched: options.filter(({ name }) => settings[name] !== unfair[name]),
  }));
  const fewest = changes.reduce((least, { touched }) => Math.min(least, touched.length), Infinity);
  const candidates = changes
    .filter(({ touched }) => touched.length === fewest)
    .map(({ settings, touched }) => ({
      change: Object.fromEntries(touched.map(({ name }) => [name, settings[name]])),
      names: touched.map(({ name }) => name).join(),
      distance: touched.reduce(
        (sum, option) => sum + distanceBetween(option, unfair[option.name], settings[option.name]),
        0,
      ),
    }));
  const nearest = new Map<string, number>();
  for (const { names, distance } of candidates)
    nearest.set(names, Math.min(distance, nearest.get(names) ?? Infinity));
  return candidates
    .filter(({ names, distance }) => distance === nearest.get(names))
    .map(({ change }) => change);
}
