import { counted, formatBytes, formatCount } from '../text/words.ts';
import type { ListedTable } from '../store/inventory.ts';
import { alignColumns } from './columns.ts';
import { styled } from './output.ts';

const DIGEST_SHOWN = 16;

/** Text from a file must not steer the terminal. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, '?');
}

function optionsText({ options }: ListedTable): string {
  return printable(
    Object.entries(options)
      .map(([name, setting]) => `${name}=${setting}`)
      .join(','),
  );
}

function remark({ missing, manifest }: ListedTable): string {
  if (missing.length > 0) return styled('red', `${counted(missing.length, 'tier')} missing`);
  return manifest === null ? styled('dim', 'unfinished') : '';
}

function heading(...titles: string[]): string[] {
  return titles.map((title) => styled('bold', title));
}

export function tableLines(tables: readonly ListedTable[]): string[] {
  const rows = tables.map((table) => [
    printable(table.game),
    optionsText(table),
    formatCount(table.tiers.length),
    formatBytes(table.bytes),
    table.digest.slice(0, DIGEST_SHOWN),
    remark(table),
  ]);
  return alignColumns([heading('Game', 'Options', 'Tiers', 'Size', 'Digest'), ...rows], 'llrr');
}

export function tierLines(tables: readonly ListedTable[]): string[] {
  return tables.flatMap((table, place) => {
    const rows = table.tiers.map((tier) =>
      [tier.name, formatCount(tier.positions), formatBytes(tier.bytes), tier.digest].map(printable),
    );
    const missing = table.missing.map((name) => [printable(name), '', '', styled('red', 'missing')]);
    const whole = ['all', '', formatBytes(table.bytes), table.digest];
    return [
      ...(place > 0 ? [''] : []),
      `${styled('bold', printable(table.game))} ${optionsText(table)}`.trimEnd(),
      ...alignColumns([heading('Tier', 'Positions', 'Size', 'Digest'), ...rows, ...missing, whole], 'lrr'),
    ];
  });
}
