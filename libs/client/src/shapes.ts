import type {
  batchRequestSchema,
  batchRetrySchema,
  editRequestSchema,
  EngineName,
  generateRequestSchema,
  HealOrderBody,
  RunOrderBody,
  TestCase,
  validateRequestSchema,
} from '@maestrosmith/contracts';
import type { z } from 'zod';

type InProject<Body> = Omit<Body, 'projectId'>;

export interface RequestOptions {
  signal?: AbortSignal;
  /** A repeat with the same key gives the first request's job. */
  idempotencyKey?: string;
  /** Follows the job through the log of every service. */
  requestId?: string;
}

export interface Paging {
  limit?: number;
  offset?: number;
}

export type GenerateOrder = ({ testCase: TestCase } | { description: string }) &
  Pick<
    z.input<typeof generateRequestSchema>,
    'target' | 'env' | 'secrets' | 'viewport' | 'stepBook' | 'otherCases' | 'appMap' | 'source'
  > & {
    force?: boolean;
    overwrite?: boolean;
    appId: string;
    includeAssertions?: boolean;
    engine?: EngineName;
  };
export type EditOrder = InProject<z.input<typeof editRequestSchema>>;
export type ValidateOrder = InProject<z.input<typeof validateRequestSchema>>;
export type BatchOrder = InProject<Omit<z.input<typeof batchRequestSchema>, 'cases'>> & { cases: TestCase[] };
export type BatchRetry = z.input<typeof batchRetrySchema>;
export type RunOrder = InProject<RunOrderBody>;
export type HealOrder = InProject<HealOrderBody>;

export type RegistryStatus =
  { cached: false } | { cached: true; version: string; widgetCount: number; fetchedAt: string; appId: string };

export interface Widget {
  eventName: string;
  file: string;
  line?: number;
  kind?: string;
  label?: string;
  screen?: string;
  pattern?: string;
}

export interface Verdict {
  valid: boolean;
  errors: string[];
  warnings: string[];
  diagnostics: { rule: string; severity: string; line: number; column: number; message: string }[];
  fixedYaml?: string;
}
