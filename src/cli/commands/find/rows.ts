// The formats that stream. Each holds one batch of rows at a time, or for Parquet one row group.
import type { Value } from '../../../core/value.ts';
import { grundyText } from '../../../core/game.ts';
import { csvLine } from '../../columns.ts';
import type { Write } from '../../destination.ts';

export interface FoundRow extends Value {
  readonly position: string;
  /** The one good move, where that was asked for. */
  readonly move?: string;
}

export type Column = 'position' | 'value' | 'plies' | 'margin' | 'grundy' | 'unlimited' | 'move';
export type RowWriter = (
  batches: AsyncIterable<readonly FoundRow[]>,
  write: Write,
  columns: readonly Column[],
) => Promise<void>;

const ROWS_PER_GROUP = 100_000;

function cellOf(row: FoundRow, column: Column): string | number | null {
  if (column !== 'grundy') return row[column] ?? null;
  return row.grundy === undefined ? null : grundyText(row.grundy);
}

export const writeCsv: RowWriter = async (batches, write, columns) => {
  let head = csvLine(columns);
  for await (const rows of batches) {
    write(head + rows.map((row) => csvLine(columns.map((column) => cellOf(row, column)))).join(''));
    head = '';
  }
  write(head);
};

export const writeJsonLines: RowWriter = async (batches, write) => {
  for await (const rows of batches) write(rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
};

export const writeJson: RowWriter = async (batches, write) => {
  const opening = '{"positions":[';
  let count = 0;
  for await (const rows of batches) {
    write((count === 0 ? opening : ',') + JSON.stringify(rows).slice(1, -1));
    count += rows.length;
  }
  write(`${count === 0 ? opening : ''}],"count":${count}}\n`);
};

export const writeParquet: RowWriter = async (batches, write, columns) => {
  const { ByteWriter, ParquetWriter } = await import('hyparquet-writer');
  const fields = columns.map((name) =>
    name === 'plies' || name === 'margin'
      ? ({ name, type: 'INT32', repetition_type: 'OPTIONAL' } as const)
      : ({ name, type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'OPTIONAL' } as const),
  );
  const buffer = new ByteWriter();
  const file = new ParquetWriter({
    writer: buffer,
    schema: [{ name: 'root', num_children: fields.length }, ...fields],
  });
  const drain = (): void => {
    write(new Uint8Array(buffer.buffer, 0, buffer.index));
    buffer.index = 0;
  };
  const pending: FoundRow[] = [];
  const writeGroup = async (): Promise<void> => {
    const rows = pending.splice(0);
    const columnData = columns.map((name) => ({ name, data: rows.map((row) => cellOf(row, name)) }));
    await file.write({ columnData, rowGroupSize: rows.length });
    drain();
  };
  for await (const rows of batches) {
    for (const row of rows) pending.push(row);
    if (pending.length >= ROWS_PER_GROUP) await writeGroup();
  }
  if (pending.length > 0) await writeGroup();
  await file.finish();
  drain();
};
