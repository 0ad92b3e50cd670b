export { type Audit, auditApp } from './audit/audit.ts';
export type { AuditFinding, AuditRule } from './audit/finding.ts';
export { type Extraction, type ExtractOptions, extractRegistry } from './extract.ts';
export { dartParser } from './syntax/parser.ts';
export { findProject } from './source/project.ts';
