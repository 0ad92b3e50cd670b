export { type Extraction, type ExtractOptions, extractRegistry } from './extract.ts';
