import type { LostIds } from '@maestrosmith/runtime';

/**
 * Runs in the page, so it uses nothing from outside itself. Says which identifiers the page's Flutter engine leaves out
 * of its tree. A build does not state its version, so it is told by what its code holds.
 */
export function lostIdsFinder(): () => Promise<LostIds | undefined> {
  const ATTRIBUTE = 'flt-semantics-identifier';
  const load = fetch.bind(window);
  let lacksAttribute: Promise<boolean> | undefined;

  async function readCode(): Promise<boolean> {
    const script = document.querySelector<HTMLScriptElement>('script[src*="main.dart.js"]');
    const code = script ? await (await load(script.src)).text() : '';
    // In a debug build the engine is in another file.
    return code.includes('flt-semantics-host') && !code.includes(ATTRIBUTE);
  }

  return async () => {
    if (!document.querySelector('flt-semantics')) return undefined;
    if (!document.querySelector(`[${ATTRIBUTE}]`) && (await (lacksAttribute ??= readCode().catch(() => false))))
      return 'all';
    const loader: unknown = Reflect.get(window, '_flutter')?.loader?.load;
    // That option came with 3.35, as did the identifiers of fields.
    const isEarlier = typeof loader === 'function' && !String(loader).includes('wasmAllowList');
    const hasBareField = document.querySelector(
      `flt-semantics:not([${ATTRIBUTE}]) > :is(input:not([type=range]), textarea)`,
    );
    return isEarlier && hasBareField ? 'fields' : undefined;
  };
}
