import iconv from 'iconv-lite';
import { chardet } from 'jschardet';

/** With more to choose from, a short Western text is taken for another 8-bit encoding. */
const ENCODINGS = ['ascii', 'utf-8', 'utf-16', 'utf-16-le', 'utf-16-be', 'cp1252'];

/** Text as editors really save it: UTF-8 or UTF-16, with or without a mark, or Windows-1252. */
export function decodeText(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: bytes.length + 1 });
  // Binary data has no encoding. The byte order is left to the decoder, as the detector takes swapped JSON for Chinese.
  return iconv.decode(bytes, encoding?.replace(/-[lb]e$/, '') ?? 'utf-8');
}
