/**
 * Rewrites the escapes in an IFC file's strings as UTF-8. web-ifc reads a whole string as empty when it holds lower-case
 * hex or a lone backslash, takes `\X\` for Mac Roman, and loses the whole file to `\S\''`.
 */
export const resolveEscapes = (bytes: Buffer): Buffer =>
  bytes.includes('\\') ? Buffer.from(resolve(bytes.toString('latin1'), 1), 'latin1') : bytes;

// `\P` picks a part of ISO 8859 for the rest of its string. Writers differ on doubling the quote in `\S\'`.
const ESCAPE =
  /\\(?:\\|X([24])\\([\dA-Fa-f]*)\\X0\\|X\\([\dA-Fa-f]{2})|S\\(''(?![,)])|[ -~])|P([A-I])\\((?:\\S\\'(?!')|''|\\(?!P[A-I]\\)|[^'\\])*))?/g;

const resolve = (text: string, part: number): string =>
  text.replace(ESCAPE, (_, size?: string, hex = '', byte?: string, shifted?: string, page?: string, rest = '') => {
    if (page) return resolve(rest, page.charCodeAt(0) - 64);
    if (size) return asWritten(fromHex(hex, 2 * Number(size)));
    if (byte) return asWritten(fromHex(byte, 2));
    if (!shifted) return '\\\\';
    return asWritten(new TextDecoder(`iso-8859-${part}`).decode(Uint8Array.of(shifted.charCodeAt(0) + 128)));
  });

const fromHex = (hex: string, digits: number): string => {
  let text = '';
  for (let at = 0; at < hex.length; at += digits) {
    const code = Number.parseInt(hex.slice(at, at + digits), 16);
    text += code > 0x10ffff ? '\ufffd' : String.fromCodePoint(code);
  }
  return text;
};

const asWritten = (text: string): string => Buffer.from(text.replace(/['\\]/g, '$&$&')).toString('latin1');
