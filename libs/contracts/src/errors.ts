/** Every error code of the product, with the HTTP status that carries it. */
export const ERROR_STATUS = {
  VALIDATION_ERROR: 400,
  UNAUTHORIZED: 401,
  BUDGET_EXCEEDED: 402,
  SPEND_LIMIT_REACHED: 402,
  CSRF_ERROR: 403,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  JOB_CANCELLED: 409,
  PAYLOAD_TOO_LARGE: 413,
  UNSUPPORTED_MEDIA_TYPE: 415,
  MODEL_REFUSED: 422,
  RUN_FAILED: 422,
  RATE_LIMITED: 429,
  INTERNAL_ERROR: 500,
  RUN_INTERRUPTED: 500,
  INVALID_SETTING: 500,
  // Never 401, even when the cause was one: TestForge would sign its user out.
  EXTERNAL_SERVICE_ERROR: 502,
  SYNC_FAILED: 502,
  NO_WORKER: 503,
  STORE_UNAVAILABLE: 503,
  JOB_TIMEOUT: 504,
  RUN_TIMEOUT: 504,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

export interface ErrorBody {
  code: ErrorCode;
  message: string;
  details?: unknown;
}

/** A failure whose message is fit to show: it names the cause and the next step, and holds no secret. */
export class MaestroSmithError extends Error {
  override readonly name = 'MaestroSmithError';
  readonly code: ErrorCode;
  readonly details: unknown;

  constructor(code: ErrorCode, message: string, details?: unknown) {
    super(message);
    this.code = code;
    this.details = details;
  }

  static from(body: ErrorBody): MaestroSmithError {
    return new MaestroSmithError(body.code, body.message, body.details);
  }

  toBody(): ErrorBody {
    return { code: this.code, message: this.message, ...(this.details !== undefined && { details: this.details }) };
  }
}

/** The innermost message of a chain of causes: "fetch failed" says nothing, its cause does. */
export function rootCause(error: unknown): string {
  if (error instanceof AggregateError && error.errors.length > 0) return rootCause(error.errors[0]);
  if (error instanceof Error) return error.cause instanceof Error ? rootCause(error.cause) : error.message;
  return String(error);
}
