import type { ModelCallLog, Page, PageRequest, Usage } from '@maestrosmith/contracts';
import type { Database } from './database.ts';
import type { ModelCall as CallRow } from './generated/client.ts';

export interface UsageRecord extends Usage {
  id: string;
  jobId: string;
  userId: string | null;
  operation: string;
  success: boolean;
  error: string | null;
  createdAt: string;
}

function usageOf(row: Omit<CallRow, 'reply'>): Usage {
  const { inputTokens, outputTokens, cacheReadTokens, cacheCreationTokens, model, durationMs } = row;
  return {
    inputTokens,
    outputTokens,
    cacheReadTokens,
    cacheCreationTokens,
    costUsd: Number(row.costUsd),
    costInr: Number(row.costInr),
    model,
    durationMs,
  };
}

export class ModelCalls {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  logFor(owner: { projectId: string; jobId: string; userId: string | undefined }): ModelCallLog {
    return {
      findReply: async (requestDigest) => {
        const row = await this.db.modelCall.findFirst({ where: { jobId: owner.jobId, requestDigest, success: true } });
        return row ? { reply: row.reply ?? '', usage: usageOf(row) } : undefined;
      },
      record: async ({ digest, usage, operation, success, reply, error }) => {
        const texts = { reply: reply?.replaceAll('\0', ''), error: error?.replaceAll('\0', '') };
        await this.db.modelCall.create({
          data: { ...owner, ...usage, ...texts, operation, success, requestDigest: digest },
        });
      },
    };
  }

  async list({ projectId, limit, offset }: PageRequest & { projectId: string }): Promise<Page<UsageRecord>> {
    const where = { projectId };
    const rows = await this.db.modelCall.findMany({
      where,
      omit: { reply: true },
      orderBy: [{ createdAt: 'desc' }, { id: 'desc' }],
      take: limit,
      skip: offset,
    });
    const data = rows.map((row) => {
      const { id, jobId, userId, operation, success, error } = row;
      return { id, jobId, userId, operation, success, error, ...usageOf(row), createdAt: row.createdAt.toISOString() };
    });
    return { data, total: await this.db.modelCall.count({ where }) };
  }
}
