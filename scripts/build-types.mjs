// Writes the client's type declarations into dist/types. Only a package needs them, so an ordinary build does not.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { root } from './stamps.mjs';

const CONTRACTS = '@maestrosmith/contracts';
const { compilerOptions } = JSON.parse(readFileSync(path.join(root, 'tsconfig.base.json'), 'utf8'));
const { options } = ts.convertCompilerOptionsFromJson(
  {
    ...compilerOptions,
    noEmit: false,
    noCheck: true,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: 'libs',
    outDir: 'dist/types',
    paths: { [CONTRACTS]: [path.join(root, 'libs/contracts/src/index.ts')] },
  },
  root,
);
const { diagnostics } = ts
  .createProgram([path.join(root, 'libs/client/src/index.ts')], options)
  .emit(undefined, (file, text) => {
    // The workspace's packages are not installed beside ours.
    const standalone = text
      .replaceAll(CONTRACTS, '../../contracts/src/index.ts')
      .replace(/(['"]\.[^'"]*)\.ts(['"])/g, '$1.js$2');
    ts.sys.writeFile(file, standalone);
  });
if (diagnostics.length > 0) throw new Error(ts.flattenDiagnosticMessageText(diagnostics[0].messageText, '\n'));
