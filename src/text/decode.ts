/** The name of the encoding, if text that begins with these bytes is UTF-16. */
export function utf16Order(bytes: Uint8Array): string | undefined {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a byte order mark, text that begins in ASCII gives itself away by its zero bytes.
  if (bytes[0] !== 0 && bytes[1] === 0) return 'utf-16le';
  if (bytes[0] === 0 && bytes[1] > 0) return 'utf-16be';
  return undefined;
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder(utf16Order(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Without `stream`, Node 20 takes a short cut that decodes this as Latin-1.
    return new TextDecoder('windows-1252').decode(bytes, { stream: true });
  }
}

/** A file as editors save it (UTF-8, UTF-16 or Windows-1252, any line ends) as text with `\n` and no BOM. */
export function decodeText(contents: Uint8Array | string): string {
  const text = typeof contents === 'string' ? contents : decode(contents);
  return text.replace(/^\uFEFF+/, '').replace(/\r+\n?/g, '\n');
}
