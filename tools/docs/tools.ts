import { z } from 'zod';
import { TOOLS, type ToolSpec } from '../../libs/assistant/src/tools/table.ts';
import { FieldTables } from './fields.ts';
import { anchorOf, blocks } from './markdown.ts';

const INTRO = `[\`maestrosmith mcp\`](../generate.md#let-a-coding-agent-do-it) serves these tools. A test that fails is a result, and not an
error. Calls that act on the app take turns, report their steps as progress, and can be cancelled. Screenshots and reports go
to \`.maestrosmith/runs\` in the project.`;

export function toolsPage(): string {
  const tables = new FieldTables();
  const sections = Object.entries<ToolSpec>(TOOLS).map(([name, { description, inputSchema, outputSchema }]) => {
    const place = `[${name}](#${anchorOf(name)})`;
    return blocks(
      `## ${name}`,
      description,
      tables.input('Argument', z.toJSONSchema(inputSchema, { io: 'input' }), place),
      tables.answer(z.toJSONSchema(outputSchema), place),
    );
  });
  return blocks('# Tools for agents', INTRO, ...sections);
}
