// What may be typed at a place in a rules file, by the published schema and the words of the boards.
import { CONDITIONS, FUNCTIONS } from '../../../rules/expressions/functions.ts';
import { LAST_MOVE_NAMES, MOVE_NAMES } from '../../../rules/expressions/names.ts';
import type { Board } from '../../../rules/language/board.ts';
import { withGaps } from '../../../rules/language/divided-boards.ts';
import { hexagonBoard, rhombusBoard, triangleBoard } from '../../../rules/language/hexagon-boards.ts';
import { gridBoard } from '../../../rules/language/lattice-boards.ts';
import { withLayers } from '../../../rules/language/layered-boards.ts';
import { SEATS, viewOf } from '../../../rules/language/views.ts';
import { outlineOf } from './outline.ts';

/** As much of JSON Schema as rules.schema.json uses. */
export interface Schema {
  readonly description?: string;
  readonly type?: string | readonly string[];
  readonly enum?: readonly string[];
  readonly const?: string | number | boolean;
  readonly $ref?: string;
  readonly anyOf?: readonly Schema[];
  readonly allOf?: readonly Schema[];
  readonly items?: Schema;
  readonly required?: readonly string[];
  readonly properties?: Readonly<Record<string, Schema>>;
  readonly additionalProperties?: Schema | false;
  readonly definitions?: Readonly<Record<string, Schema>>;
}

export interface Suggestion {
  readonly word: string;
  /** A key that is offered in place of a value needs braces of its own. */
  readonly kind: 'key' | 'inner key' | 'value';
  readonly about?: string;
}

/** A small board with the same words as one that has these keys. */
function sampleBoard(keys: readonly string[]): Board {
  const makers = Object.entries({ hex: rhombusBoard, triangle: triangleBoard, hexagon: hexagonBoard });
  const [, make = gridBoard] = makers.find(([key]) => keys.includes(key)) ?? [];
  const flat = make(3, 3);
  const board = keys.includes('layers')
    ? withLayers(flat, 2)
    : keys.includes('between')
      ? withGaps(flat)
      : flat;
  return viewOf(board, SEATS.bottom);
}

const HOLDINGS = ['empty', 'any', 'own', 'enemy', 'neutral'];

/** The schema calls these mere text, since their words depend on the board and the pieces. */
const KEYS = {
  direction: /\.(step|slide|hop|push|shift|roll|path|along|neighbours|edges)$/,
  holding: /\.(piece|onto|over|touching|next-to|away-from|remove|give|(capture|convert)\.(only|by))$/,
  expression: /\.(if|leaving|prefer|capture|convert|target|distance|(define|set)\.[^.]+)$/,
  kind: /\.(lost|leave|shoot|become|captured-as|promote\.to)$/,
};

/** The plain schemas among which one chooses. A list counts as its items. */
function formsOf(root: Schema, schema: Schema): Schema[] {
  const named = schema.$ref && root.definitions![schema.$ref.split('/').at(-1)!];
  const parts = named ? [named] : (schema.anyOf ?? schema.allOf ?? (schema.items && [schema.items]));
  return parts ? parts.flatMap((part) => formsOf(root, part)) : [schema];
}

/** `{ by: option, … }` may stand for any value. */
function isChoiceByOption({ required }: Schema): boolean {
  return required?.includes('by') ?? false;
}

function formsAt(root: Schema, path: readonly string[]): Schema[] {
  return path.reduce(
    (forms, key) => {
      const [plain, choices] = [false, true].map((is) =>
        forms.filter((form) => isChoiceByOption(form) === is),
      );
      const named = plain.flatMap(({ properties = {} }) =>
        Object.hasOwn(properties, key) ? [properties[key]] : [],
      );
      const [free, cases] = [plain, choices].map((some) =>
        some.flatMap((form) => form.additionalProperties || []),
      );
      const next = [named, free, cases].find(({ length }) => length > 0) ?? [];
      return [...new Set(next.flatMap((schema) => formsOf(root, schema)))];
    },
    [root],
  );
}

function valuesAt(
  forms: readonly Schema[],
  path: readonly string[],
  namesUnder: (key: string) => string[],
): string[] {
  const place = `.${path.join('.')}`;
  const [kinds, options] = [namesUnder('pieces'), namesUnder('options')];
  const { lattice, regions } = sampleBoard(namesUnder('board'));
  const isRegion = forms.some(({ properties }) => properties?.rank);
  const given = [...namesUnder('define'), ...namesUnder('state')].map((head) => head.replace(/\(.*/, '('));
  const expressionWords = [
    ...HOLDINGS,
    ...kinds,
    ...given,
    ...Object.keys({ ...MOVE_NAMES, ...LAST_MOVE_NAMES, ...CONDITIONS }),
    ...Object.keys(FUNCTIONS).map((name) => `${name}(`),
  ];
  return [
    ...forms.flatMap((form) => form.enum ?? form.const ?? (form.type === 'boolean' ? [true, false] : [])),
    ...(KEYS.direction.test(place) ? ['edges', ...Object.keys(lattice!.directions)] : []),
    ...(KEYS.holding.test(place) ? [...HOLDINGS, ...kinds] : KEYS.kind.test(place) ? kinds : []),
    ...(isRegion || KEYS.expression.test(place) ? ['all', 'none', ...Object.keys(regions)] : []),
    ...(KEYS.expression.test(place) ? expressionWords : isRegion ? given : []),
    ...(forms.some(isChoiceByOption) ? options.map((name) => `$${name}`) : []),
  ].map(String);
}

/** How much of an expression has been typed at the end of a text, if a name may come next. */
function begunExpression(text: string): number {
  const [, typed = ''] = /: +([^:{}[\]\n#]*)$/.exec(text) ?? [];
  const isInCall = typed.split('(').length > typed.split(')').length;
  const goesOn =
    /([(&|~+*/%<>=]|\s-|\b(and|or|not|in|own|enemy)\s)\s*$/.test(typed) || (isInCall && /,\s*$/.test(typed));
  return goesOn ? typed.length : 0;
}

/** What may stand at `offset`, where a word begins. */
export function suggestionsAt(root: Schema, text: string, offset: number): Suggestion[] {
  const begun = begunExpression(text.slice(0, offset));
  const { path, wants } = outlineOf(text.slice(0, offset - begun));
  if (wants === 'nothing') return [];
  const { keys } = outlineOf(text);
  const namesUnder = (...above: string[]): string[] =>
    keys.filter((key) => key.slice(0, -1).join() === above.join()).map((key) => key.at(-1)!);
  if (path.at(-1) === 'by' && !KEYS.holding.test(`.${path.join('.')}`))
    return namesUnder('options').map((word) => ({ word, kind: 'value' }));
  if (begun > 0)
    return [...new Set([...valuesAt([], ['if'], namesUnder), ...valuesAt([], ['step'], namesUnder)])].map(
      (word) => ({ word, kind: 'value' }),
    );
  const forms = formsAt(root, path);
  const taken = path.length === 0 ? ['$schema', ...namesUnder()] : [];
  const suggestions: Suggestion[] = [
    ...(wants === 'key' ? [] : valuesAt(forms, path, namesUnder)).map((word) => ({
      word,
      kind: 'value' as const,
    })),
    ...forms
      .filter((form) => !isChoiceByOption(form))
      .flatMap(({ properties = {} }) => Object.entries(properties))
      .filter(([word]) => !taken.includes(word))
      .map(([word, { description }]): Suggestion => ({
        word,
        kind: wants === 'value' ? 'inner key' : 'key',
        about: description,
      })),
  ];
  return suggestions.filter(({ word }, i) => suggestions.findIndex((other) => other.word === word) === i);
}
