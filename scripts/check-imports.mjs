// Holds every package to the import rules of docs/contributing.md. Usage: check-imports.mjs [ROOT]
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import ts from 'typescript';

const SCOPE = '@maestrosmith/';
/** The layers that each layer may depend on. */
const LAYERS = { libs: ['libs'], services: ['libs'], apps: ['libs', 'services'] };
const TESTS_ONLY = `${SCOPE}testing`;
const SOLE_IMPORTERS = { '@anthropic-ai/sdk': `${SCOPE}claude` };
/** These use no network, database, file or process code. */
const PURE_PACKAGES = ['contracts', 'language', 'flow', 'registry', 'screen', 'steps', 'runtime'];
/** Outside modules that only compute. */
const PURE_MODULES = [
  'node:path',
  'acorn',
  'acorn-walk',
  'diff',
  'fastest-levenshtein',
  'iconv-lite',
  'jschardet',
  'jsonc-parser',
  're2js',
  'yaml',
  'zod',
];
const IMPURE_GLOBALS = ['process', 'fetch'];

const root = path.resolve(process.argv[2] ?? '.');

function readPackages() {
  const folders = Object.keys(LAYERS)
    .filter((layer) => existsSync(path.join(root, layer)))
    .flatMap((layer) => readdirSync(path.join(root, layer)).map((name) => `${layer}/${name}`))
    .filter((folder) => existsSync(path.join(root, folder, 'package.json')));
  return new Map(
    folders.map((folder) => {
      const manifest = JSON.parse(readFileSync(path.join(root, folder, 'package.json'), 'utf8'));
      const { name, dependencies = {} } = manifest;
      const listed = Object.keys(dependencies).filter((each) => each.startsWith(SCOPE));
      return [
        name,
        { name, folder, layer: folder.split('/')[0], listed, pure: PURE_PACKAGES.includes(name.slice(SCOPE.length)) },
      ];
    }),
  );
}

function codeUnder(folder) {
  if (!existsSync(path.join(root, folder))) return [];
  return readdirSync(path.join(root, folder), { recursive: true })
    .filter((name) => /\.tsx?$/.test(name))
    .map((name) => `${folder}/${name.replaceAll(path.sep, '/')}`)
    .toSorted();
}

function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier?.text;
  if (ts.isImportTypeNode(node)) return node.argument.literal?.text;
  const isDynamicImport = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
  return isDynamicImport && ts.isStringLiteralLike(node.arguments[0]) ? node.arguments[0].text : undefined;
}

function isImpureGlobal(node) {
  if (!ts.isIdentifier(node) || !IMPURE_GLOBALS.includes(node.text)) return false;
  const { parent } = node;
  if (ts.isPropertyAccessExpression(parent) && parent.name === node)
    return parent.expression.getText() === 'globalThis';
  return ts.isShorthandPropertyAssignment(parent) || (parent.name !== node && parent.propertyName !== node);
}

function whyNotListable(owner, other) {
  if (!other) return 'there is no such package';
  if (other.name === TESTS_ONLY) return 'it is only for tests';
  // It starts the product for tests.
  if (owner.name === TESTS_ONLY) return undefined;
  if (!LAYERS[owner.layer].includes(other.layer)) return `${owner.layer} do not depend on ${other.layer}`;
  return owner.pure && !other.pure ? 'a pure package depends only on pure ones' : undefined;
}

function whyNotImportable(owner, file, specifier, isTest) {
  if (specifier.startsWith('.')) {
    const target = path.posix.join(path.posix.dirname(file), specifier);
    const isExample = isTest && target.startsWith('examples/');
    return isExample || target.startsWith(`${owner.folder}/`)
      ? undefined
      : 'it leaves the package. Import a package by its name';
  }
  if (isTest) return undefined;
  const name = specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/');
  if (name.startsWith(SCOPE))
    return owner.listed.includes(name) ? undefined : `${owner.folder}/package.json does not list it`;
  if ((SOLE_IMPORTERS[name] ?? owner.name) !== owner.name) return `only ${SOLE_IMPORTERS[name]} may`;
  return owner.pure && !PURE_MODULES.includes(name) ? 'the package is pure' : undefined;
}

function problemsInFile(owner, file, isTest) {
  const source = ts.createSourceFile(file, readFileSync(path.join(root, file), 'utf8'), ts.ScriptTarget.Latest, true);
  const problems = [];
  function report(node, problem) {
    problems.push(`${file}:${source.getLineAndCharacterOfPosition(node.getStart()).line + 1}: ${problem}.`);
  }
  function visit(node) {
    const specifier = specifierOf(node);
    const why = specifier && whyNotImportable(owner, file, specifier, isTest);
    if (why) report(node, `cannot import ${specifier}: ${why}`);
    if (owner.pure && !isTest && isImpureGlobal(node)) report(node, `cannot use ${node.text}: the package is pure`);
    ts.forEachChild(node, visit);
  }
  visit(source);
  return problems;
}

function problemsInPackage(owner, packages) {
  return [
    ...owner.listed.flatMap((name) => {
      const why = whyNotListable(owner, packages.get(name));
      return why ? `${owner.folder}/package.json: cannot list ${name}: ${why}.` : [];
    }),
    ...codeUnder(`${owner.folder}/src`).flatMap((file) => problemsInFile(owner, file, false)),
    ...codeUnder(`${owner.folder}/test`).flatMap((file) => problemsInFile(owner, file, true)),
  ];
}

function cyclesAmong(packages) {
  const cycles = [];
  const seen = new Set();
  function visit(name, trail) {
    if (trail.includes(name)) cycles.push(`A cycle: ${[...trail.slice(trail.indexOf(name)), name].join(' > ')}.`);
    if (seen.has(name)) return;
    seen.add(name);
    for (const next of packages.get(name)?.listed ?? []) visit(next, [...trail, name]);
  }
  for (const name of packages.keys()) visit(name, []);
  return cycles;
}

const packages = readPackages();
const problems = [
  ...[...packages.values()].flatMap((owner) => problemsInPackage(owner, packages)),
  ...cyclesAmong(packages),
];
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
