import type { Script, SuitePush } from '@maestrosmith/contracts';
import { moveRecords, type Surroundings } from '@maestrosmith/jobs';
import type { Batch } from '@maestrosmith/store';
import { accountOfScript } from '@maestrosmith/suite';
import * as record from '@maestrosmith/suite/record';
import { batchWorkspace } from '../batch-results.ts';

export type StoredText = Parameters<typeof accountOfScript>[0];

export const suiteTasks = {
  saveEdit: (edit: Omit<record.Edit, 'textOf'>, { store }: Surroundings) =>
    store.transaction((tx) => record.saveEdit(tx, edit)),

  pull: (projectId: string, { store }: Surroundings) => store.transaction((tx) => record.pullSuite(tx, projectId)),

  push: (push: SuitePush, { store }: Surroundings) => store.transaction((tx) => record.pushSuite(tx, push)),

  remove: (id: string, { store }: Surroundings) => store.transaction((tx) => record.removeFlow(tx, id)),

  restore: ({ id, name }: { id: string; name?: string }, { store }: Surroundings) =>
    store.transaction((tx) => record.restoreFlow(tx, id, name)),

  rename: ({ id, name }: { id: string; name: string }, { store }: Surroundings): Promise<Script> =>
    store.transaction(async (tx) => {
      const before = await tx.flows.ofScript(id);
      const script = await record.renameFlow(tx, id, name);
      if (before) await moveRecords(tx, script, before.name);
      return script;
    }),

  batchWorkspace: (batch: Batch, { store }: Surroundings) => batchWorkspace(store, batch),

  async accounts({ projectId, texts }: { projectId: string; texts: StoredText[] }, { store }: Surroundings) {
    const textOf = await record.projectFiles(store, projectId);
    return texts.map((text) => accountOfScript(text, textOf));
  },
};
