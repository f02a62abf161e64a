import { InputError } from '../core/errors.ts';
import { decodeText, utf16Order } from '../text/decode.ts';
import { formatCount } from '../text/words.ts';

const LONGEST_LINE = 100_000;

/** Standard input piece by piece. UTF-16 becomes UTF-8, and each byte is one character. */
async function* pieces(): AsyncGenerator<string> {
  let head: Buffer | undefined = Buffer.alloc(0);
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (let bytes of process.stdin as AsyncIterable<Buffer>) {
    if (head) {
      bytes = head = Buffer.concat([head, bytes]);
      if (head.length < 2) continue;
      const order = utf16Order(head);
      [head, decoder] = [undefined, order ? new TextDecoder(order) : undefined];
    }
    yield (decoder ? Buffer.from(decoder.decode(bytes, { stream: true })) : bytes).toString('latin1');
  }
  if (head) yield head.toString('latin1');
}

/** The lines of standard input, each as soon as it is complete, in any encoding that `decodeText` reads. */
export async function* inputLines(): AsyncGenerator<string> {
  const decoded = (line: string): string =>
    /[\x80-\xff]/.test(line) ? decodeText(Buffer.from(line, 'latin1')) : line;
  let [rest, count, followsReturn] = ['', 0, false];
  for await (const piece of pieces()) {
    const lines: string[] = (rest + (followsReturn ? piece.replace(/^\n/, '') : piece)).split(/\r+\n?|\n/);
    [rest, followsReturn] = [lines.pop()!, piece.endsWith('\r')];
    for (const line of lines) yield decoded(line);
    count += lines.length;
    if (rest.length > LONGEST_LINE) {
      const reason = `the line has more than ${formatCount(LONGEST_LINE)} bytes.`;
      throw new InputError('too-large', reason, { file: 'standard input', line: count + 1 });
    }
  }
  if (rest !== '') yield decoded(rest);
}
