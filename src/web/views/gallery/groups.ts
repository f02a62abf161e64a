import type { GalleryGroup } from '../../worker/cards.ts';

/** In the order of the gallery. */
export const GROUPS: readonly {
  readonly group: GalleryGroup;
  readonly title: string;
  readonly about: string;
}[] = [
  { group: 'site', title: 'On this site', about: 'The game that this site was made for.' },
  { group: 'patterns', title: 'Lines and shapes', about: 'Move your pieces into a pattern.' },
  { group: 'kinds', title: 'Armies', about: 'Several kinds of piece, each with its own moves.' },
  { group: 'captures', title: 'Captures', about: 'One kind of piece, which takes or turns the enemy’s.' },
  { group: 'placing', title: 'Placing', about: 'A piece stays where it is put.' },
  { group: 'blocking', title: 'Blocking', about: 'Leave the other player without a move.' },
  { group: 'shared', title: 'Shared pieces', about: 'Both players have the same moves.' },
];
