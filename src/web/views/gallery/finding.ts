// Finding a game by the words that a visitor types.
import { OTHER_NAMES } from '../../examples.ts';
import type { Card } from '../../worker/cards.ts';

const NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

/** Without case, accents or punctuation, and with small numbers spelled out. */
function wordsOf(text: string): string[] {
  const plain = text
    .normalize('NFD')
    .replace(/[\p{M}'’]/gu, '')
    .toLowerCase();
  return (plain.match(/\p{L}+|\d+/gu) ?? []).map((word) => NUMBERS[Number(word)] ?? word);
}

/** Whether every word that is sought is part of the card, so that "connect 4", "tictactoe" and "dobutsu" all find theirs. */
export function matches({ name, title, summary }: Card, groupTitle: string, sought: string): boolean {
  const names = [name, title, ...(Object.hasOwn(OTHER_NAMES, name) ? OTHER_NAMES[name] : [])];
  const words = [...names.map((text) => wordsOf(text).join('')), ...wordsOf(`${summary} ${groupTitle}`)];
  return wordsOf(sought).every((part) => words.some((word) => word.includes(part)));
}
