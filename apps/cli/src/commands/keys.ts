import { GatewayHttp } from '@maestrosmith/client/transport';
import {
  type ApiKey,
  keyRequestSchema,
  MaestroSmithError,
  type NewApiKey,
  type Page,
  parseInput,
  readSettings,
  type Reencryption,
  requireSetting,
} from '@maestrosmith/contracts';
import { asLines, count, type Outcome, type Terminal } from '../terminal.ts';

const KEYS_PER_PAGE = 500;

interface ServerOptions {
  server: string;
}

interface CreateOptions extends ServerOptions {
  project?: string;
  readOnly?: boolean;
  days?: string;
}

function gatewayOf({ server }: ServerOptions, { env }: Terminal): GatewayHttp {
  return new GatewayHttp(server, requireSetting(readSettings(env), 'MAESTROSMITH_TOKEN', 'only it may manage keys'));
}

function describe({ id, hint, name, projectId, readOnly, expiresAt, lastUsedAt, revokedAt }: ApiKey): string {
  const facts = [
    projectId === undefined ? 'every project' : `project ${projectId}`,
    readOnly ? 'read-only' : 'read and write',
    lastUsedAt ? `last used ${lastUsedAt}` : 'never used',
    revokedAt ? `revoked ${revokedAt}` : expiresAt && `good until ${expiresAt}`,
  ];
  return `${id}  ${hint}...  ${name}: ${facts.filter(Boolean).join(', ')}`;
}

/** Prints the key alone, so that a script can take it. */
export async function create(name: string, options: CreateOptions, terminal: Terminal): Promise<Outcome> {
  const { project: projectId, readOnly, days } = options;
  const wanted = { name, projectId, readOnly, expiresInDays: days === undefined ? undefined : Number(days) };
  const body = parseInput(keyRequestSchema, wanted, 'No key was made');
  const made = await gatewayOf(options, terminal).data<NewApiKey>('POST', 'keys', { body });
  const notes = [describe(made), 'Keep the key now, as it is not shown again.'];
  return { ok: true, json: made, text: asLines([made.key]), notes };
}

export async function list(options: ServerOptions, terminal: Terminal): Promise<Outcome> {
  const gateway = gatewayOf(options, terminal);
  const keys: ApiKey[] = [];
  for (let offset = 0; offset === keys.length; offset += KEYS_PER_PAGE)
    keys.push(...(await gateway.call<Page<ApiKey>>('GET', `keys?limit=${KEYS_PER_PAGE}&offset=${offset}`)).data);
  const notes = keys.length === 0 ? ['There are no API keys. "keys create" makes one.'] : [];
  return { ok: true, json: { keys }, text: asLines(keys.map(describe)), notes };
}

export async function revoke(id: string, options: ServerOptions, terminal: Terminal): Promise<Outcome> {
  // A key given by mistake would go into the address, and so into logs.
  if (!/^[\da-f-]{36}$/.test(id))
    throw new MaestroSmithError('VALIDATION_ERROR', 'Give the id of the key, as "keys list" shows it.');
  const revoked = await gatewayOf(options, terminal).data<ApiKey>('DELETE', `keys/${id}`);
  return { ok: true, json: revoked, text: asLines([describe(revoked)]) };
}

export async function reencrypt(options: ServerOptions, terminal: Terminal): Promise<Outcome> {
  const outcome = await gatewayOf(options, terminal).data<Reencryption>('POST', 'secrets/reencrypt');
  const { reencrypted, current, waiting, unreadable, unreadableIn, oldKeysCanGo } = outcome;
  const lines = [`Re-encrypted ${count(reencrypted, 'secret')}. ${current} had the current key already.`];
  if (waiting > 0) lines.push(`Running jobs have ${waiting} in hand. Keep the old keys, and run this again later.`);
  if (unreadable > 0)
    lines.push(
      `No key of the gateway opens ${count(unreadable, 'secret')}, of ${unreadableIn.join(', ')}. ` +
        'If you have the key that they had, add it to MAESTROSMITH_OLD_ENCRYPTION_KEYS and run this again.',
    );
  if (oldKeysCanGo) lines.push('The keys that are now in MAESTROSMITH_OLD_ENCRYPTION_KEYS can go.');
  return { ok: oldKeysCanGo && unreadable === 0, json: outcome, text: asLines(lines) };
}
