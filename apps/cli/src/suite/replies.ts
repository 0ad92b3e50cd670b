import { existsSync } from 'node:fs';
import path from 'node:path';
import { decodeText, type ModelCallLog, noUsage } from '@maestrosmith/contracts';
import { readInput, writeOutput } from '@maestrosmith/project';
import { z } from 'zod';

export const REPLIES_FILE = '.maestrosmith-replies.jsonl';
const MAX_BYTES = 16 * 1024 * 1024;

const lineSchema = z.object({ case: z.string(), model: z.string(), replies: z.record(z.string(), z.string()) });
type Line = z.infer<typeof lineSchema>;

function parseLine(text: string): Line[] {
  try {
    return [lineSchema.parse(JSON.parse(text))];
  } catch {
    // A merge leaves its marks. Such a case is asked about again.
    return [];
  }
}

/** The model's answers in each case's last verification, by the digest of their requests. */
export class Replies {
  private readonly file: string;
  private readonly secrets: string[];
  /** The longest unused first. */
  private readonly lines: Map<string, Line>;

  constructor(folder: string, secrets: string[]) {
    this.file = path.join(folder, REPLIES_FILE);
    this.secrets = secrets.filter(Boolean).map((secret) => JSON.stringify(secret).slice(1, -1));
    const text = existsSync(this.file) ? decodeText(readInput(this.file, 4 * MAX_BYTES)) : '';
    this.lines = new Map(
      text
        .split('\n')
        .flatMap(parseLine)
        .map((line) => [line.case, line]),
    );
  }

  /** For one case. What `keep` stores is just the answers that were used, so a stale one is dropped. */
  open(
    key: string,
    { paid, force }: { paid?: ModelCallLog; force?: boolean } = {},
  ): { calls: ModelCallLog; keep(): void } {
    const earlier = force ? undefined : this.lines.get(key);
    const used: Line = { case: key, model: earlier?.model ?? '', replies: {} };
    const calls: ModelCallLog = {
      findReply: async (digest) => {
        // The workbench walks a case several times.
        const reply = earlier?.replies[digest] ?? (paid ? undefined : used.replies[digest]);
        if (reply === undefined) return paid?.findReply(digest);
        used.replies[digest] = reply;
        return { reply, usage: noUsage(used.model) };
      },
      record: async (call) => {
        const { digest, success, reply, usage } = call;
        if (success && reply !== undefined && !this.secrets.some((secret) => reply.includes(secret)))
          used.replies[digest] = reply;
        used.model = usage.model;
        await paid?.record(call);
      },
    };
    const keep = (): void => {
      // A case that needed no model, as with the rules engine, leaves what was paid for.
      if (Object.keys(used.replies).length === 0) return;
      this.lines.delete(key);
      this.lines.set(key, used);
      this.save();
    };
    return { calls, keep };
  }

  /** Verifies one case. */
  async around<Result>(
    key: string,
    options: { paid: ModelCallLog; force: boolean },
    work: (calls: ModelCallLog) => Promise<Result>,
  ): Promise<Result> {
    const { calls, keep } = this.open(key, options);
    const result = await work(calls);
    keep();
    return result;
  }

  /** Drops the answers of the cases that are gone. */
  keepOnly(isWanted: (key: string) => boolean): void {
    const gone = [...this.lines.keys()].filter((key) => !isWanted(key));
    for (const key of gone) this.lines.delete(key);
    if (gone.length > 0) this.save();
  }

  private save(): void {
    let bytes = 0;
    const newest = [...this.lines.values()].reverse().map((line) => `${JSON.stringify(line)}\n`);
    const kept = newest.filter((line) => (bytes += Buffer.byteLength(line)) <= MAX_BYTES);
    writeOutput(this.file, kept.sort().join(''));
  }
}
