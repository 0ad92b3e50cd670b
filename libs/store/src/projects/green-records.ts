import type { Database } from '../database.ts';

export interface GreenRecordKey {
  projectId: string;
  /** A digest of what tells the flow from the project's others. */
  flow: string;
  platform: string;
}

/** The record of each flow's last passing run, as text. */
export class GreenRecords {
  private readonly db: Database;

  constructor(db: Database) {
    this.db = db;
  }

  async get(key: GreenRecordKey): Promise<string | undefined> {
    const row = await this.db.greenRecord.findUnique({ where: { projectId_flow_platform: key } });
    return row?.content;
  }

  async move(projectId: string, from: string, to: string): Promise<void> {
    await this.db.greenRecord.deleteMany({ where: { projectId, flow: to } });
    await this.db.greenRecord.updateMany({ where: { projectId, flow: from }, data: { flow: to } });
  }

  async put(key: GreenRecordKey, content: string): Promise<void> {
    await this.db.greenRecord.upsert({
      where: { projectId_flow_platform: key },
      create: { ...key, content },
      update: { content },
      select: { flow: true },
    });
  }
}
