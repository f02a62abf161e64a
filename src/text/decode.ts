import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import isutf8 from 'isutf8';

// The package's types describe an ES module, but it is CommonJS, and its export is the function itself.
const isUtf8 = isutf8 as unknown as (bytes: Uint8Array) => boolean;

/**
 * A file as editors save it, as text with `\n` for line ends and no byte order mark. The library goes by that mark where
 * there is one, which UTF-16 needs. Its second argument is the encoding of a file without one.
 */
export function decodeText(contents: Uint8Array | string): string {
  // A statistical detector, such as chardet, takes short Windows-1252 texts like "c3×d4" for Shift JIS.
  const text =
    typeof contents === 'string'
      ? contents
      : legacyHookDecode(contents, isUtf8(contents) ? 'utf-8' : 'windows-1252');
  return text.replace(/^\uFEFF+/, '').replace(/\r+\n?/g, '\n');
}
