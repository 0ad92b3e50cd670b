import { accountOfScript } from '@maestrosmith/suite';
import type { GatewayContext } from './context.ts';
import { runTask } from './tasks/index.ts';
import type { StoredText } from './tasks/suite.ts';

type Account = ReturnType<typeof accountOfScript>;

/** Gives what is said of each of a project's scripts. Only those that are not as they were generated have to be read. */
export async function accountsOf(
  context: GatewayContext,
  projectId: string,
  scripts: StoredText[],
): Promise<(script: StoredText) => Account> {
  const texts = scripts.filter(({ made, edited }) => edited || !made);
  const accounts =
    texts.length > 0 ? await runTask(context, 'accounts', { projectId, texts }, { doing: 'Reading these flows' }) : [];
  return (script) => accounts[texts.indexOf(script)] ?? accountOfScript(script);
}
