import { setImmediate as breathe } from 'node:timers/promises';
import type { FastifyReply } from 'fastify';
import { Zip, ZipDeflate } from 'fflate';
import { z } from 'zod';

const FILES_PER_BREATH = 100;
/** Fixed, so that the same files give the same archive. */
const FILE_TIME = new Date(2000, 0, 1);

export const archiveResponse = { 200: { content: { 'application/zip': { schema: z.unknown() } } } };

export async function sendArchive(
  reply: FastifyReply,
  name: string,
  files: Map<string, string>,
): Promise<FastifyReply> {
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [at, [path, text]] of [...files].entries()) {
    const file = Object.assign(new ZipDeflate(path), { mtime: FILE_TIME });
    zip.add(file);
    file.push(Buffer.from(text), true);
    if (at % FILES_PER_BREATH === 0) await breathe();
  }
  zip.end();
  return reply
    .type('application/zip')
    .header('content-disposition', `attachment; filename="${name}"`)
    .send(Buffer.concat(chunks));
}
