import { createRequire } from 'node:module';
import { Language, Parser } from 'web-tree-sitter';

let loading: Promise<Parser> | undefined;

async function load(): Promise<Parser> {
  await Parser.init();
  const grammar = createRequire(import.meta.url).resolve('@lumis-sh/wasm-dart/tree-sitter-dart.wasm');
  return new Parser().setLanguage(await Language.load(grammar));
}

export function dartParser(): Promise<Parser> {
  return (loading ??= load());
}
