import { MAX_CASE_FILE_BYTES, readOptionsSchema } from '@maestrosmith/cases';
import { keySchema, MaestroSmithError, parseInput, parseJson, testCaseSchema } from '@maestrosmith/contracts';
import { z } from 'zod';
import type { App, GatewayContext } from '../context.ts';
import { whileConnected } from '../job-requests.ts';
import { data } from '../openapi.ts';
import { runTask } from '../tasks/index.ts';

/** A small workbook may unpack to a big one. */
const TERMS = { alwaysInThread: true, heapMb: 2048 };

const querySchema = z.object({
  name: keySchema.describe("The file's name, for its format and for messages"),
  sheet: keySchema.optional().describe('Reads only this sheet of a workbook'),
  columns: z.string().optional().describe('JSON that names the column of each field, such as {"title":"Scenario"}'),
});

export function caseRoutes(app: App, context: GatewayContext): void {
  // A scope of its own, as everywhere else a body is JSON.
  void app.register(async (scope: App) => {
    scope.removeAllContentTypeParsers();
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, done) => done(null, body));
    scope.post(
      '/maestro/cases',
      {
        bodyLimit: MAX_CASE_FILE_BYTES,
        schema: {
          tags: ['Batches'],
          summary: 'Read the test cases in a file',
          description: "The body is the file's bytes, not a form. Nothing is stored.",
          querystring: querySchema,
          response: { 200: data(z.object({ cases: z.array(testCaseSchema), warnings: z.array(z.string()) })) },
        },
      },
      async ({ body, headers, query: { name, sheet, columns } }, reply) => {
        if (!Buffer.isBuffer(body) || body.length === 0 || headers['content-type']?.startsWith('multipart/')) {
          const message = `The body should be the bytes of ${name}, as "curl --data-binary @FILE" sends them.`;
          throw new MaestroSmithError('VALIDATION_ERROR', message);
        }
        const given = { sheet, columns: columns === undefined ? undefined : parseJson(columns, '"columns"') };
        const options = parseInput(readOptionsSchema, given, 'The options are wrong');
        const terms = { ...TERMS, doing: `Reading ${name}`, signal: whileConnected(context, reply) };
        return { data: await runTask(context, 'readCases', { bytes: body, name, options }, terms) };
      },
    );
  });
}
