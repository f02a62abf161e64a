// The words of a rules file as parts of sentences.
import { counted, listed } from '../../text/words.ts';
import type { DirectionsField, RegionField, RowsField } from './schema.ts';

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

function directionPhrase(name: string): string {
  const [, layer, level] = /^(above|below)-(.+)$/i.exec(name) ?? [];
  if (layer) return `${directionPhrase(level)} into the layer ${layer.toLowerCase()}`;
  return DIRECTION_PHRASES[name.toLowerCase()] ?? name;
}

export function directionsPhrase(field: DirectionsField): string {
  return listed([field].flat().map(directionPhrase), 'or');
}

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

export function regionPhrase(field: RegionField): string {
  if (Array.isArray(field)) return listed(field.map(regionPhrase), 'or');
  if (typeof field === 'object') {
    if ('not' in field)
      return `${field.in === undefined ? 'anywhere' : regionPhrase(field.in)} but ${regionPhrase(field.not)}`;
    return 'from' in field ? `${field.from} to ${field.to}` : rowsPhrase(field);
  }
  const word = String(field);
  if (Object.hasOwn(REGION_PHRASES, word.toLowerCase())) return REGION_PHRASES[word.toLowerCase()];
  return /^[a-z]{3,}$/i.test(word) ? `the ${word}` : word;
}

const CONTENT_PHRASES: Record<string, string> = {
  empty: 'empty point',
  own: 'own piece',
  enemy: 'enemy piece',
  neutral: 'neutral piece',
  any: 'piece',
};

/** Without an article, as in "empty point or enemy piece". */
export function piecePhrase(field: string | readonly string[]): string {
  const words = [field].flat();
  return listed(
    words.map((word) =>
      Object.hasOwn(CONTENT_PHRASES, word.toLowerCase()) ? CONTENT_PHRASES[word.toLowerCase()] : word,
    ),
    'or',
  );
}

export function withArticle(noun: string): string {
  return `${/^([aeiou]|8|1[18](?!\d))/i.test(noun) ? 'an' : 'a'} ${noun}`;
}

export const STUCK_SENTENCES = {
  win: 'A player who cannot move wins.',
  loss: 'A player who cannot move loses.',
  draw: 'If a player cannot move, the game is drawn.',
};

export const MILL_SENTENCE =
  'Completing a mill removes an enemy token, not from a mill unless all are in mills.';
