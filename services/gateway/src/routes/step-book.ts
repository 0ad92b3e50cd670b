import { lessonsSchema, projectRefSchema, stepBookRequestSchema } from '@maestrosmith/contracts';
import type { App, GatewayContext } from '../context.ts';
import { data } from '../openapi.ts';
import { runTask } from '../tasks/index.ts';

const tags = ['Flows'];
const response = { 200: data(lessonsSchema) };

export function stepBookRoutes(app: App, context: GatewayContext): void {
  const { store } = context;

  app.get(
    '/maestro/step-book',
    { schema: { tags, summary: "A project's step files and controls", querystring: projectRefSchema, response } },
    async ({ query }) => ({ data: await store.projects.stepBook(query.projectId) }),
  );

  app.put(
    '/maestro/step-book',
    {
      schema: {
        tags,
        summary: "Replace a project's step files and controls",
        description:
          'An empty one removes them, and leaves "amendments" as they are unless it gives some. A book with a file that cannot be used is refused whole.',
        body: stepBookRequestSchema,
        response,
      },
    },
    async ({ body: { projectId, stepBook } }) => {
      await runTask(context, 'checkStepBook', stepBook, { doing: 'Checking the step book' });
      return store.transaction(async ({ projects }) => {
        await projects.lock(projectId);
        // Whoever sends a workspace's files does not know what people have said in the workbench meanwhile.
        const amendments = stepBook.amendments ?? (await projects.stepBook(projectId)).amendments;
        await projects.saveStepBook(projectId, { ...stepBook, amendments });
        return { data: { ...stepBook, amendments } };
      });
    },
  );
}
