import { settingsSchema } from '@maestrosmith/contracts';
import { KNOWN_PRICES } from '../../libs/claude/src/prices.ts';
import { blocks, code, sentence, table } from './markdown.ts';

const INTRO =
  'Settings are environment variables, and are checked once at start. A wrong one stops the process and is named. An empty one counts as unset.';

const PROXY = `Requests to Anthropic and GitLab go through \`HTTPS_PROXY\`, or \`HTTP_PROXY\` for an http address or where it alone is set, in either letter case.
\`NO_PROXY\` lists the hosts and domains that are reached directly, as this machine always is. It takes no address ranges.
A GitLab name that only the proxy can resolve is left to the proxy's own rules.`;

const PRICES = `These are in USD per million tokens, as of December 2026. Those of Fable 5.2 and Opus 5.6, and the cache prices of Sonnet 5.6 and Haiku 5.5, are resellers' figures, so check them against your bill.
To change one or add a model, give all four of its prices:

\`\`\`sh
export MAESTROSMITH_MODEL_PRICES='{"a-model":{"input":2,"output":10,"cacheWrite":2.5,"cacheRead":0.1}}'
\`\`\``;

export function settingsPage(): string {
  const settings = Object.entries(settingsSchema.shape).map(([name, schema]) => {
    if (!schema.description) throw new Error(`Give ${name} a .describe() in libs/contracts/src/settings.ts.`);
    const fallback = schema.parse(undefined);
    const isShown = fallback !== undefined && typeof fallback !== 'object';
    return [code(name), isShown ? code(String(fallback)) : '', sentence(schema.description)];
  });
  const kinds = ['input', 'output', 'cacheWrite', 'cacheRead'] as const;
  const prices = Object.entries(KNOWN_PRICES).map(([model, { prices: price, longPrompt }]) => [
    code(model) +
      (longPrompt ? `, ${longPrompt.times} times as much for a prompt over ${longPrompt.tokens} tokens` : ''),
    ...kinds.map((kind) => String(price?.[kind])),
  ]);
  return blocks(
    '# Settings',
    INTRO,
    table(['Setting', 'Default', 'Meaning'], settings),
    '## Proxy',
    PROXY,
    '## Model prices',
    PRICES,
    table(['Model', ...kinds.map(code)], prices),
  );
}
