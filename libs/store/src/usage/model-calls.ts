import {
  type BatchResult,
  type ModelCall,
  type ModelCallLog,
  noUsage,
  type Page,
  type PageRequest,
  type Usage,
} from '@maestrosmith/contracts';
import type { Database } from '../database.ts';
import type { ModelCall as CallRow } from '../generated/client.ts';

export interface UsageRecord extends Usage {
  id: string;
  jobId: string;
  userId: string | null;
  operation: string;
  success: boolean;
  error: string | null;
  createdAt: string;
}

interface CallOwner {
  projectId: string;
  jobId: string;
  userId: string | undefined;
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

export type ModelCallListener = (call: ModelCall) => void;

export class ModelCalls {
  private readonly db: Database;
  private readonly onCall: ModelCallListener;

  constructor(db: Database, onCall: ModelCallListener) {
    this.db = db;
    this.onCall = onCall;
  }

  /** `ofProject` also finds the answers of the project's earlier jobs, which cost this one nothing. */
  logFor(owner: CallOwner, ofProject = false): ModelCallLog {
    return {
      findReply: async (requestDigest) => {
        const row = await this.db.modelCall.findFirst({ where: { jobId: owner.jobId, requestDigest, success: true } });
        if (row) return { reply: row.reply ?? '', usage: usageOf(row) };
        if (!ofProject) return undefined;
        const where = { projectId: owner.projectId, requestDigest, success: true, reply: { not: null } };
        const earlier = await this.db.modelCall.findFirst({ where, orderBy: [{ createdAt: 'desc' }, { id: 'desc' }] });
        return earlier ? { reply: earlier.reply ?? '', usage: noUsage(earlier.model) } : undefined;
      },
      record: (call) => this.recordAll(owner, [call]),
    };
  }

  async recordAll(owner: CallOwner, calls: ModelCall[]): Promise<void> {
    const data = calls.map(({ digest, usage, operation, success, reply, error }) => {
      const texts = { reply: reply?.replaceAll('\0', ''), error: error?.replaceAll('\0', '') };
      return { ...owner, ...usage, ...texts, operation, success, requestDigest: digest };
    });
    await this.db.modelCall.createMany({ data });
    for (const call of calls) this.onCall(call);
  }

  async totalOf(jobId: string): Promise<BatchResult['usage']> {
    const tokens = { inputTokens: true, outputTokens: true, cacheReadTokens: true, cacheCreationTokens: true } as const;
    const { _count: calls, _sum: sums } = await this.db.modelCall.aggregate({
      where: { jobId },
      _count: true,
      _sum: { ...tokens, costUsd: true, costInr: true },
    });
    const numbers = Object.entries(sums).map(([name, sum]) => [name, Number(sum)]);
    return { calls, ...(Object.fromEntries(numbers) as Record<keyof typeof sums, number>) };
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
