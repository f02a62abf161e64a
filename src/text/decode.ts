/** The name of the encoding, if text that begins with these bytes is UTF-16. */
export function utf16Order(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a byte order mark, text that begins in ASCII gives itself away by its zero bytes.
  if (bytes[0] !== 0 && bytes[1] === 0) return 'utf-16le';
  if (bytes[0] === 0 && bytes[1] > 0) return 'utf-16be';
  return undefined;
}

/** Bytes 0x80 to 0x9f of Windows-1252. Some versions of Node decode that encoding as Latin-1. */
const WINDOWS_1252 = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(utf16Order(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder('latin1').decode(bytes);
    return text.replace(/[\x80-\x9f]/g, (letter) => WINDOWS_1252[letter.charCodeAt(0) - 0x80]);
  }
}

/** A file as editors save it (UTF-8, UTF-16 or Windows-1252, any line ends) as text with `\n` and no BOM. */
export function decodeText(contents: Uint8Array | string): string {
  const text = typeof contents === 'string' ? contents : decode(contents);
  return text.replace(/^\uFEFF+/, '').replace(/\r+\n?/g, '\n');
}
