import { call } from '../api/http.ts';

/** What `config` leaves out stays, and null removes it. */
export async function changeSettings(projectId: string, config: object): Promise<void> {
  await call('/maestro/config', { method: 'PATCH', body: { projectId, config } });
}
