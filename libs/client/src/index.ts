export { MaestroSmithError } from '@maestrosmith/contracts';
export type {
  BatchEstimate,
  BatchResult,
  CaseResult,
  Coverage,
  Device,
  Diagnosis,
  EditedFlow,
  ErrorCode,
  GeneratedFlow,
  HealRecord,
  Job,
  JobEvent,
  JobKind,
  JobStatus,
  JudgedScript,
  ListedFlow,
  Page,
  PushedSuite,
  SuiteFolder,
  ProjectConfig,
  RunReport,
  Script,
  ScriptImpact,
  SyncResult,
  TestCase,
  Usage,
  Verdict,
  VerdictCounts,
} from '@maestrosmith/contracts';
export { type ClientOptions, MaestroSmith } from './client.ts';
export { JobHandle } from './job-handle.ts';
export { Project } from './project.ts';
export type * from './shapes.ts';
export { type JobEndedWebhook, verifyWebhook, webhookSignature } from './webhooks.ts';
