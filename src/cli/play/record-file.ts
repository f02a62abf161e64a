import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { readTextFile } from '../../node/files.ts';
import { formatRecord, MAX_RECORD_BYTES, type GameRecord } from '../../records/record.ts';
import { writeOutputFile } from '../output-file.ts';

/** The record of a game in progress. It is written after every move, below whatever the file held before. */
export class RecordFile {
  readonly #path: string;
  readonly #earlier: string;

  constructor(path: string) {
    this.#path = path;
    const text = existsSync(path) ? readTextFile(path, MAX_RECORD_BYTES).trimEnd() : '';
    this.#earlier = text && `${text}\n\n`;
  }

  isAt(path: string): boolean {
    return resolve(path) === resolve(this.#path);
  }

  /** A game without moves is left out, but a file that cannot be written is found out even then. */
  save(record: GameRecord): Promise<void> {
    return writeOutputFile(this.#path, (write) =>
      write(this.#earlier + (record.moves.length > 0 ? formatRecord(record) : '')),
    );
  }
}
