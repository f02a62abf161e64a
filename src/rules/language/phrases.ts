// The words of a rules file as parts of sentences.
import { counted, listed, withArticle } from '../../text/words.ts';
import { plainSpelling } from '../../text/spelling.ts';
import { expressionPhrase, type Lexicon, type Role } from '../expressions/phrases.ts';
import { wordsIn } from '../expressions/syntax.ts';
import type { Scope } from '../ruleset.ts';
import { isContentExpression, isRegionExpression } from './bounds.ts';
import type { DirectionsField, ExpressionField, RegionField, RowsField, RulesFile } from './schema.ts';

const DIRECTION_PHRASES: Record<string, string> = {
  edges: 'along a line of the board',
  king: 'in any of the eight directions',
  knight: 'as a chess knight moves',
  orthogonal: 'along a row or a column',
  diagonal: 'diagonally',
  horizontal: 'along a row',
  vertical: 'along a column',
  'forward-diagonal': 'diagonally forward',
  'backward-diagonal': 'diagonally backward',
  above: 'to the layer above',
  below: 'to the layer below',
  'spatial-orthogonal': 'along a row or a column or straight through the layers',
  'spatial-diagonal': 'diagonally in any plane',
  triagonal: 'through a corner of its cube',
  'spatial-king': 'in any direction through space',
  'spatial-knight': 'as a chess knight moves in any plane',
  'own-left': "to its owner's left",
  'own-right': "to its owner's right",
};

const REGION_PHRASES: Record<string, string> = {
  all: 'any point',
  inner: 'the inner points',
  dark: 'the dark cells',
  light: 'the light cells',
  'top-left': 'the top left side',
  'top-right': 'the top right side',
  'bottom-left': 'the bottom left side',
  'bottom-right': 'the bottom right side',
  'vertical-gaps': 'the vertical gaps',
  'horizontal-gaps': 'the horizontal gaps',
  none: 'no point',
  'home-row': 'the home row',
  'far-row': 'the far row',
};

function rowsPhrase({ column, row, layer, rank, 'home-rows': home, 'far-rows': far }: RowsField): string {
  return [
    column && `column ${column}`,
    row && `row ${row}`,
    rank && `row ${rank} from the player's side`,
    home !== undefined && `the ${counted(home, 'home row')}`,
    far !== undefined && `the ${counted(far, 'far row')}`,
    layer && `layer ${layer}`,
  ]
    .filter(Boolean)
    .join(' of ');
}

function directionWord(name: string): string {
  const [, layer, level] = /^(above|below)-(.+)$/i.exec(name) ?? [];
  if (layer) return `${directionWord(level)} into the layer ${layer.toLowerCase()}`;
  return Object.hasOwn(DIRECTION_PHRASES, name.toLowerCase()) ? DIRECTION_PHRASES[name.toLowerCase()] : name;
}

function regionWord(word: string): string {
  if (Object.hasOwn(REGION_PHRASES, word.toLowerCase())) return REGION_PHRASES[word.toLowerCase()];
  return /^[a-z]{3,}$/i.test(word) ? `the ${word}` : word;
}

export class Phrases {
  /** What the file's pieces are called where no kind is named. */
  readonly piece: string;
  readonly #scope: Scope;
  readonly #lexicon: Lexicon;

  constructor({ pieces, state = {} }: RulesFile, scope: Scope) {
    this.piece = pieces ? 'piece' : 'token';
    this.#scope = scope;
    const kinds = scope.types.map(({ kind }) => plainSpelling(kind));
    const numbers = Object.keys(state).filter(
      (name) => (state[name].counter ?? state[name].flag) !== undefined,
    );
    this.#lexicon = { names: scope.names, kinds, numbers, region: regionWord, directions: directionWord };
  }

  expression(field: ExpressionField, role?: Role, parameters?: readonly string[]): string {
    return expressionPhrase(this.#lexicon, String(field), role, parameters);
  }

  directions(field: DirectionsField): string {
    const isExpression = (text: string): boolean =>
      wordsIn(text).length > 1 || this.#scope.names.declared.has(plainSpelling(text));
    return listed(
      [field]
        .flat()
        .map((text) => (isExpression(text) ? this.expression(text, 'directions') : directionWord(text))),
      'or',
    );
  }

  region(field: RegionField): string {
    if (Array.isArray(field))
      return listed(
        field.map((item) => this.region(item)),
        'or',
      );
    if (typeof field !== 'object')
      return isRegionExpression(this.#scope, String(field))
        ? this.expression(field)
        : regionWord(String(field));
    if ('not' in field)
      return `${field.in === undefined ? 'anywhere' : this.region(field.in)} but ${this.region(field.not)}`;
    return 'from' in field ? `${field.from} to ${field.to}` : rowsPhrase(field);
  }

  /** Without an article, as in "empty point or enemy piece". */
  content(field: string | readonly string[]): string {
    const phraseOf = (text: string): string => {
      const word = text.toLowerCase();
      if (isContentExpression(this.#scope, text)) return `point of ${this.expression(text)}`;
      if (word === 'empty' || word === 'any') return word === 'any' ? this.piece : 'empty point';
      return ['own', 'enemy', 'neutral'].includes(word) ? `${word} ${this.piece}` : text;
    };
    return listed([field].flat().map(phraseOf), 'or');
  }

  /** The same with an article. */
  some(field: string | readonly string[]): string {
    return withArticle(this.content(field));
  }
}
