import { Unzip, UnzipInflate } from 'fflate';
import { inMegabytes, MAX_UNPACKED_BYTES } from '../limits.ts';
import { refuse } from '../report.ts';

/** Unpacks to 16 MB at most, so the limit is seen in time. */
const SLICE_BYTES = 16 * 1024;

/** The wanted files of an archive, by their names in lower case. Bytes are counted as they come: a stated size can lie. */
export function unzip(bytes: Uint8Array, wanted: RegExp, source: string): Map<string, Buffer> {
  const files = new Map<string, Buffer>();
  let [unpacked, unfinished] = [0, 0];
  let broken = false;
  const archive = new Unzip((file) => {
    const name = file.name.replaceAll('\\', '/').toLowerCase();
    if (!wanted.test(name)) return;
    const chunks: Uint8Array[] = [];
    unfinished++;
    file.ondata = (error, chunk, final) => {
      if (error) broken = true;
      if (broken) return;
      unpacked += chunk.length;
      chunks.push(chunk);
      if (!final) return;
      files.set(name, Buffer.concat(chunks.splice(0)));
      unfinished--;
    };
    file.start();
  });
  archive.register(UnzipInflate);
  try {
    for (let at = 0; at < bytes.length && !broken && unpacked <= MAX_UNPACKED_BYTES; at += SLICE_BYTES)
      archive.push(bytes.subarray(at, at + SLICE_BYTES), at + SLICE_BYTES >= bytes.length);
  } catch {
    broken = true;
  }
  if (unpacked > MAX_UNPACKED_BYTES)
    refuse(
      `${source} unpacks to over ${inMegabytes(MAX_UNPACKED_BYTES)}. Split the workbook, or save its sheets as CSV.`,
      'PAYLOAD_TOO_LARGE',
    );
  if (broken || unfinished > 0)
    refuse(`${source} is damaged or cut short. Open it in a spreadsheet program and save it again as .xlsx.`);
  return files;
}
