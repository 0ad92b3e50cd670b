// Bundles the dashboard into dist/dashboard. Each file's name holds its hash, so browsers may keep it for good.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';

const OUT = 'dist/dashboard';
const ENTRY = 'apps/dashboard/src/main.tsx';

export async function buildDashboard() {
  const { metafile } = await build({
    entryPoints: [ENTRY, 'apps/dashboard/src/icon.svg'],
    outdir: `${OUT}/assets`,
    entryNames: '[name]-[hash]',
    chunkNames: '[name]-[hash]',
    loader: { '.svg': 'copy' },
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    jsx: 'automatic',
    target: ['chrome123', 'firefox120', 'safari17.5'],
    define: { 'process.env.NODE_ENV': '"production"' },
    metafile: true,
    logLevel: 'warning',
  });
  const files = Object.keys(metafile.outputs);
  for (const file of files) writeFileSync(`${file}.gz`, gzipSync(readFileSync(file)));

  const address = (file) => `/assets/${path.basename(file)}`;
  const script = files.find((file) => metafile.outputs[file].entryPoint === ENTRY);
  const { cssBundle, imports } = metafile.outputs[script];
  const tags = [
    `<link rel="icon" href="${address(files.find((file) => file.endsWith('.svg')))}" />`,
    `<link rel="stylesheet" href="${address(cssBundle)}" />`,
    `<script type="module" src="${address(script)}"></script>`,
    ...imports
      .filter(({ kind }) => kind === 'import-statement')
      .map((chunk) => `<link rel="modulepreload" href="${address(chunk.path)}" />`),
  ];
  const page = readFileSync('apps/dashboard/src/index.html', 'utf8');
  writeFileSync(`${OUT}/index.html`, page.replace('<!-- assets -->', tags.join('\n    ')));
}
