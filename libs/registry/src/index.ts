export { Catalog } from './catalog.ts';
export { diffRegistries, type Move, type RegistryDiff, type Rename, type RenameEvidence } from './diff.ts';
export {
  filterWidgets,
  MAX_REGISTRY_BYTES,
  readRegistry,
  type Registry,
  type ScreenLink,
  type SourceScreen,
  sourceScreenSchema,
  toRegistry,
  type Widget,
} from './format.ts';
export type { Profile } from './profile.ts';
export { compileWhole, escapeRegex, literalOf } from './regex.ts';
export { type Objection, objectionTo } from './replacement.ts';
export { groupBy } from './diff-entries.ts';
