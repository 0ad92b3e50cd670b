const LAST_SECTOR = 0xfffffffa;
const HEADER_TABLES = 109;
const ENTRY_BYTES = 128;
const SMALL_STREAM_BYTES = 4096;
const SMALL_SECTOR_BYTES = 64;

function numbersIn(bytes: Buffer): number[] {
  return Array.from({ length: bytes.length >> 2 }, (_, at) => bytes.readUInt32LE(at * 4));
}

function chained(store: Buffer, size: number, first: number, nextOf: (sector: number) => number | undefined): Buffer[] {
  const sectors: Buffer[] = [];
  for (let at = first; at <= LAST_SECTOR; at = nextOf(at) ?? Infinity) {
    if (sectors.length * size >= store.length) throw new Error('A chain of sectors loops.');
    sectors.push(store.subarray(at * size, (at + 1) * size));
  }
  return sectors;
}

/**
 * The stream of this name in an old Office file, and never more bytes than the file has. Throws if the file is damaged.
 * SheetJS's own reader of these files follows a looping chain until memory ends, which one damaged byte can cause.
 */
export function streamIn(bytes: Uint8Array, name: RegExp): Buffer | undefined {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const size = file.readUInt16LE(30) === 12 ? 4096 : 512;
  const body = file.subarray(size);
  const firstMore = file.readUInt32LE(72) > 0 ? file.readUInt32LE(68) : Infinity;
  const moreTables = chained(body, size, firstMore, (at) => body.readUInt32LE((at + 1) * size - 4));
  const table = [file.subarray(76, 76 + HEADER_TABLES * 4), ...moreTables.map((sector) => sector.subarray(0, -4))]
    .flatMap(numbersIn)
    .slice(0, Math.ceil((4 * body.length) / size ** 2))
    .flatMap((at) => numbersIn(body.subarray(at * size, (at + 1) * size)));
  const streamAt = (first: number): Buffer => Buffer.concat(chained(body, size, first, (at) => table[at]));
  const entries = streamAt(file.readUInt32LE(48));
  for (let entry = 0; entry + ENTRY_BYTES <= entries.length; entry += ENTRY_BYTES) {
    if (!name.test(entries.toString('utf16le', entry, entry + 64).split('\0')[0] ?? '')) continue;
    const first = entries.readUInt32LE(entry + 116);
    const length = entries.readUInt32LE(entry + 120);
    let stream: Buffer;
    if (length >= SMALL_STREAM_BYTES) stream = streamAt(first);
    else {
      // Small streams share the stream of the first entry, and have a table of their own.
      const smallTable = numbersIn(streamAt(file.readUInt32LE(60)));
      const shared = streamAt(entries.readUInt32LE(116));
      stream = Buffer.concat(chained(shared, SMALL_SECTOR_BYTES, first, (at) => smallTable[at]));
    }
    return stream.length >= length ? stream.subarray(0, length) : undefined;
  }
  return undefined;
}
