import { readSettings } from '@maestrosmith/contracts';
import type { Infrastructure } from '@maestrosmith/jobs';
import { pino } from 'pino';
import { buildApp } from '../../services/gateway/src/app.ts';
import { FieldTables, type Schema } from './fields.ts';
import { anchorOf, blocks, sentence } from './markdown.ts';

interface Message {
  content?: Record<string, { schema?: Schema }>;
}

interface Operation {
  tags?: string[];
  summary?: string;
  description?: string;
  parameters?: { in: string; name: string; required?: boolean; description?: string; schema: Schema }[];
  requestBody?: Message;
  responses: Record<string, Message>;
}

interface OpenApi {
  info: { description: string };
  tags: { name: string; description: string }[];
  paths: Record<string, Record<string, Operation>>;
}

const JSON_TYPE = 'application/json';

async function openApiDocument(): Promise<OpenApi> {
  const settings = readSettings({
    MAESTROSMITH_TOKEN: 'unused',
    MAESTROSMITH_ENCRYPTION_KEY: 'unused-unused-unused',
    MAESTROSMITH_DEV_MODE: 'true',
  });
  // Routes take their repositories as they are defined, but only a request would use one.
  const store: object = new Proxy({}, { get: () => store });
  const withoutStores = { settings, logger: pino({ level: 'silent' }), now: () => new Date(), store };
  const app = await buildApp(withoutStores as unknown as Infrastructure);
  await app.ready();
  const document = app.swagger() as unknown as OpenApi;
  await app.close();
  return document;
}

function queryOf({ parameters = [] }: Operation): Schema {
  const query = parameters.filter((parameter) => parameter.in === 'query');
  return {
    properties: Object.fromEntries(query.map(({ name, schema, description }) => [name, { ...schema, description }])),
    required: query.filter(({ required }) => required).map(({ name }) => name),
  };
}

function section(route: string, operation: Operation, tables: FieldTables): string {
  const place = `[${route}](#${anchorOf(route)})`;
  const answers = Object.entries(operation.responses).filter(([status]) => status.startsWith('2'));
  const [status, { content = {} } = {}] = answers[0] ?? [];
  const otherTypes = Object.keys(content).filter((type) => type !== JSON_TYPE);
  return blocks(
    `### ${route}`,
    [
      sentence(operation.summary),
      operation.description,
      status !== '200' && status && `It answers ${status}.`,
      otherTypes[0] && `The answer is \`${otherTypes[0]}\`.`,
    ]
      .filter(Boolean)
      .join(' '),
    tables.input('Query', queryOf(operation), place),
    tables.input('Body', operation.requestBody?.content?.[JSON_TYPE]?.schema ?? {}, place),
    tables.answer(content[JSON_TYPE]?.schema ?? {}, place),
  );
}

export async function apiPage(): Promise<string> {
  const { info, tags, paths } = await openApiDocument();
  const routes = Object.entries(paths).flatMap(([path, methods]) =>
    Object.entries(methods).map(([method, operation]) => ({ route: `${method.toUpperCase()} ${path}`, operation })),
  );
  const stray = routes.find(({ operation }) => !tags.some(({ name }) => operation.tags?.[0] === name));
  if (stray) throw new Error(`Give ${stray.route} a tag from services/gateway/src/api-guide.ts.`);
  const tables = new FieldTables();
  return blocks(
    '# HTTP API',
    tags.map(({ name }) => `[${name}](#${anchorOf(name)})`).join(', '),
    info.description,
    ...tags.flatMap(({ name, description }) => [
      `## ${name}`,
      description,
      ...routes
        .filter(({ operation }) => operation.tags?.[0] === name)
        .map(({ route, operation }) => section(route, operation, tables)),
    ]),
  );
}
