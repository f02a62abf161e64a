// What the points of a set can hold.
import { ascending } from './geometry.ts';
import type { Content, SetExpression } from './program.ts';

/** All that can stand on the points of a set, in the position in which it is worked out. `anything` has every content. */
export function contentOf(set: SetExpression, anything: Content): Content {
  const of = (part: SetExpression): Content => contentOf(part, anything);
  if (set.form === 'pieces')
    return set.content.every((type) => anything.includes(type)) ? set.content : anything;
  if (set.form === 'points') return set.points.length === 0 ? [] : anything;
  if (set.form === 'union') return ascending(set.parts.flatMap(of));
  if (set.form === 'intersection')
    return anything.filter((type) => set.parts.every((part) => of(part).includes(type)));
  if (set.form === 'flood' || set.form === 'covered') return of(set.within);
  if (set.form === 'set choice') return ascending([...of(set.then), ...of(set.else)]);
  if (set.form === 'union over directions') return of(set.each);
  if (set.form === 'union over parts') {
    const part = set.each.form === 'set choice' && of(set.each.else).length === 0 ? set.each.then : set.each;
    return of(part.form === 'set variable' && part.variable === set.variable ? set.among : set.each);
  }
  if (set.form !== 'difference') return anything;
  const { without } = set;
  return of(set.of).filter((type) => without.form !== 'pieces' || !without.content.includes(type));
}
