import { accountOfScript } from '@maestrosmith/suite';
import { inLightOf, setAsideFor } from '@maestrosmith/suite/record';
import type { GatewayContext } from './context.ts';
import { runTask } from './tasks/index.ts';
import type { StoredText } from './tasks/suite.ts';

type Account = ReturnType<typeof accountOfScript>;
type StoredScript = StoredText & { id: string; name: string };

/** Gives what is said of each of a project's scripts. Only those that are not as they were generated have to be read. */
export async function accountsOf(
  context: GatewayContext,
  projectId: string,
  scripts: StoredScript[],
): Promise<(script: StoredScript) => Account> {
  const texts = scripts.filter(({ made, edited }) => edited || !made);
  const accounts =
    texts.length > 0 ? await runTask(context, 'accounts', { projectId, texts }, { doing: 'Reading these flows' }) : [];
  const asides = await setAsideFor(context.store, projectId, scripts);
  return (script) => inLightOf(asides.get(script.id), accounts[texts.indexOf(script)] ?? accountOfScript(script));
}
