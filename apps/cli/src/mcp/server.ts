import { type Answer, type Call, roomPrompt, type ToolName, TOOLS, type ToolSpec } from '@maestrosmith/assistant';
import { MaestroSmithError, rootCause, VERSION } from '@maestrosmith/contracts';
import { type CallToolResult, McpServer, type ServerContext } from '@modelcontextprotocol/server';

/** A build is silent for minutes, and a client may give up on a call that shows no progress. */
const HEARTBEAT_MS = 15_000;
const MAX_IMAGES = 3;

export type Perform = (name: ToolName, args: unknown, call: Call) => Promise<Answer>;

function toResult({ result, images = [] }: Answer): CallToolResult {
  const text = JSON.stringify(result);
  const pictures = images
    .slice(0, MAX_IMAGES)
    .map((png) => ({ type: 'image' as const, mimeType: 'image/png', data: Buffer.from(png).toString('base64') }));
  return {
    content: [{ type: 'text', text }, ...pictures],
    structuredContent: JSON.parse(text) as Record<string, unknown>,
  };
}

async function answer({ mcpReq }: ServerContext, work: (call: Call) => Promise<Answer>): Promise<CallToolResult> {
  const progressToken = mcpReq._meta?.progressToken;
  let count = 0;
  function progress(message: string): void {
    heartbeat.refresh();
    if (progressToken === undefined || mcpReq.signal.aborted) return;
    const params = { progressToken, progress: ++count, message };
    // It fails only once the client is gone.
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => {});
  }
  const heartbeat = setInterval(() => progress('Still working.'), HEARTBEAT_MS);
  try {
    return toResult(await work({ signal: mcpReq.signal, progress }));
  } catch (error) {
    const text =
      error instanceof MaestroSmithError ? error.message : `The tool failed unexpectedly: ${rootCause(error)}`;
    return { isError: true, content: [{ type: 'text', text }] };
  } finally {
    clearInterval(heartbeat);
  }
}

export function buildServer(perform: Perform): McpServer {
  const server = new McpServer(
    { name: 'maestrosmith', title: 'MaestroSmith', version: VERSION },
    { instructions: roomPrompt() },
  );
  for (const name of Object.keys(TOOLS) as ToolName[]) {
    const { inChat: _inChat, ...spec }: ToolSpec = TOOLS[name];
    server.registerTool(name, spec, (args: unknown, context: ServerContext) =>
      answer(context, (call) => perform(name, args, call)),
    );
  }
  return server;
}
