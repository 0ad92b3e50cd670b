// What the OpenAPI document says of the whole API and of each group of routes, in Markdown.
import { ERROR_STATUS, type ErrorCode } from '@maestrosmith/contracts';

const ERROR_MEANINGS: Record<ErrorCode, string> = {
  VALIDATION_ERROR: 'The input is wrong. `details` lists `{field, message}`',
  UNAUTHORIZED: "The sign-in or a webhook's secret is wrong. A 401 from GitLab or Claude is never passed on",
  BUDGET_EXCEEDED: "A batch's budget ran out",
  SPEND_LIMIT_REACHED: "Anthropic's account has reached its monthly cap, or cannot pay",
  CSRF_ERROR: 'A write by cookie lacks the CSRF header',
  FORBIDDEN: 'The route or project is closed to this caller',
  NOT_FOUND: 'There is no such route, job, script, file or version',
  CONFLICT: 'The request clashes with what is stored, or the job has not ended',
  JOB_CANCELLED: 'The awaited job was cancelled',
  PAYLOAD_TOO_LARGE: 'The body is past its limit',
  UNSUPPORTED_MEDIA_TYPE: "The body's type cannot be read",
  MODEL_REFUSED: 'Claude declined',
  RUN_FAILED: 'A flow failed',
  RATE_LIMITED: 'There are too many requests or open streams. `Retry-After` says when to come back',
  INTERNAL_ERROR: 'The log has the cause under the request id',
  RUN_INTERRUPTED: 'A worker stopped while the job was on the app. It is never run again by itself',
  INVALID_SETTING: 'A setting is wrong or missing',
  EXTERNAL_SERVICE_ERROR: 'Claude or another outside program failed',
  SYNC_FAILED: 'The registry could not be fetched, or was refused',
  NO_WORKER: 'No worker is alive, or none has the device',
  STORE_UNAVAILABLE: 'Redis or PostgreSQL is away',
  JOB_TIMEOUT:
    "The gateway stopped waiting, and the job in `details.jobId` goes on. As a job's `error`, it passed its deadline",
  RUN_TIMEOUT: 'A run passed MAESTROSMITH_RUN_TIMEOUT_SECONDS',
};

const errorRows = Object.entries(ERROR_MEANINGS).map(
  ([code, meaning]) => `| \`${code}\` | ${ERROR_STATUS[code as ErrorCode]} | ${meaning} |`,
);

export const API_OVERVIEW = `Test cases in, Maestro flows out. A running gateway shows this document at \`/docs\`, and serves it at \`/openapi.json\`.

Every route under \`/api\` needs \`Authorization: Bearer\` with the token, an API key or a TestForge JWT. Bodies are JSON. A project exists from its first use, and a *script* is a stored flow. Lists come as \`{data, total}\`, newest first, and are paged with \`limit\` and \`offset\`.

Work is done by jobs. For \`sync\`, \`generate\` and \`edit\` the gateway waits and answers with the result. Other jobs answer 202 with \`data.jobId\`. These headers apply to all:

- \`Prefer: respond-async\` answers 202 at once, even if no worker is alive.
- \`Idempotency-Key\` makes a repeated request give the first one's job. Another body with that key is a 409.
- \`X-Request-Id\` becomes the \`requestId\` in every service's log. The answer always has one.

An error is \`{error: {code, message, details}}\`, and so is the \`error\` of a failed job.

| Code | Status | Meaning |
| --- | --- | --- |
${errorRows.join('\n')}`;

/** By the tag of the routes. */
export const API_TOPICS: Readonly<Record<string, string>> = {
  Projects: `A project's GitLab token is never returned, and goes only to the host that it was saved with.`,

  Registry: `Every version of a registry is kept. A \`ref\`, \`from\` or \`to\` is a version's \`id\`, \`current\`, \`previous\`, or the \`version\` in its file. To go back to one, download it and upload it again. Of two syncs or uploads at once, the one that began later wins, and the other is \`superseded\`. An empty registry, or another app's, is refused with \`details.refused\` as \`empty\` or \`other-app\`.

A sync takes an artifact of up to 32 MB. It tries a 429, 502, 503 or 504 twice more, unless it is told to wait over 10 s. It follows five redirects, never from https to http, and without the token to another origin.

GitLab's webhook needs the project's secret as \`X-Gitlab-Token\`, takes 25 MB, and does not wait for the sync. Its \`outcome\` is \`queued\` for a successful pipeline of the configured branch, \`duplicate\` for an event that came before, and \`ignored\` for any other, also for tags and merge requests. A redelivery does not repeat a sync that failed.

With no \`from\`, impact checks the flows against every other version. Applying it is a 409 if a flow would get an id that the current registry lacks, and a renamed script counts as edited.`,

  Flows: `A mismatch or an unproven flow is still a job that succeeded. Where a result does not replace the stored script, \`generate\` answers with the stored flow, \`kept\`, and the new flow as \`offer\`. With a \`target\`, an unchanged flow that is no draft is only replayed, and is \`cached\` if it passes.

With \`rewords\`, the earlier job's \`stepBook\`, \`otherCases\`, \`appMap\`, \`subflows\`, \`viewport\` and \`secrets\` apply where the request gives none, and so does its \`env\` if the case, the \`target\` and the caller are the same. A request's own \`stepBook\` replaces the project's files and names of the same key, and adds to its lists.

An edit that clashes with a later save is a 409. Its \`details\` have \`theirs\`, \`yours\`, the \`clashes\`, the newest \`scriptId\`, and \`combined\`, which holds both edits with yours where they clash.

Validating never reads the server's disk, so send \`files\` to have references checked.`,

  Workbench: `A session is a job of the kind \`workbench\`, which holds one of a device-runner's browsers. It ends when it is closed, after 10 idle minutes, or at MAESTROSMITH_RUN_TIMEOUT_SECONDS. A verified flow becomes the next version of its script. The queue answers \`{cases, causes}\`, and a session \`{view, isClosed, error}\`.`,

  Batches: `A batch turns many cases into scripts, without opening the app, and with the registry and step book that were current when it was sent. Sent again, it makes only what changed. Of two batches with the same case, the later one wins. To start from a file, send it to \`/api/maestro/cases\`, which has 120 s and 2 GB to read it, and pass \`data.cases\` on.

A case fails alone, and the job still succeeds, so look at \`progress.failed\`. The job fails if every case failed, if the model fails on ten before one has worked, or if the budget runs out. It stops at once at \`SPEND_LIMIT_REACHED\`. Its \`result\` is \`{total, generated, cached, kept, failed, cancelled, verdicts, usage}\`. Cancelling keeps the scripts that were stored.

Single requests never wait behind a batch, and a batch of up to 50 cases goes before bigger ones. While Anthropic answers 429 or 529, all batches pause, and a case is tried up to ten times. After a crash a batch goes on by itself, and pays again only for the requests that were under way.

The cases' tags and the calls of shared sub-flows are only in the archive, not in the stored scripts.`,

  Records: `Each save of a script is a new version with its own verdict, and \`{id}\` is the id of any version. One that was edited, healed or imported is \`draft\`, or \`unproven\` while it holds a marker. No two flows of a suite share a name, whatever its letter case.

To keep a suite in git, download it and commit every file. Send all its text files back to store what has changed, and write the answer's \`base\` to \`.maestrosmith-gateway.json\`. Only \`.yaml\`, \`.yml\`, \`.js\` and \`.json\` files are stored, and no hidden ones. A flow that calls a changed sub-flow becomes \`edited\`.`,

  Runs: `An invalid flow, or an address that is not allowed, is a 400 and makes no job. A device that no runner has is a 503, unless the request prefers to wait. Flows are stored as they are sent, so put secrets in \`env\`. The job's \`result\` is what \`run --json\` prints. A flow that a deadline or a shutdown cut off is \`failed\`, and one that had not started is \`cancelled\`.

Several web flows are spread over the browsers of all device-runners, and keep one id, stream and report. Each flow, or each \`executionOrder\`, is a part with its files in a folder such as \`part-1/\`. A runner that dies fails only its own parts, and no retry repeats those. No part begins after the run's deadline, but one that has begun may take as long again.

For a Patrol test, \`target\` is the device \`web\` or a phone, and \`env\` becomes Dart defines. Patrol tests are healed where their files are, with the command line or in the chat.`,

  Healing: `A diagnosis or a heal succeeds as a job whatever it finds, and its \`result\` is what \`diagnose --json\` or \`heal --json\` prints. Renames are looked up in the project's registry and its ten latest other versions.

Approving a diff stores the next version of each script and step file that it changes. It is a 409, and stores nothing, if the diff was decided before, if it clashes with a change since, or if it changes a file that came with the request. \`notStored\` lists such files, and you apply that diff where they are kept.`,

  Jobs: `Events are server-sent from a job's start, and the stream closes at its end. Each has \`type\`, \`jobId\`, \`requestId\` and \`at\`.

Verifying, diagnosing and healing act on the app through parts, which are jobs of the kind \`run\` or \`session\` with a \`parentId\`. Their events come among the job's own, with a \`childId\`, and their files are in folders such as \`run-1/\`. Cancelling a job cancels its parts. Other jobs may use a phone between two parts.`,

  'Test Runner': `These routes answer 404 unless MAESTROSMITH_DEV_MODE is true. The chat speaks AG-UI, and calls the other routes with its caller's credentials. It offers the flows in the gateway's FLUTTER_PROJECT, the runners' Patrol tests and the project's scripts. It remembers the project's last 500 runs and 50 heals. A read-only key has no chat, and a project's key can heal scripts but no files.

A flow with no \`url\` runs on the target that was named last, else on the only phone, else on the only allowed origin. A Patrol test runs on the device that was named last, else on the only phone, else in Chrome.

- \`forwardedProps\` may hold \`projectId\`, \`target\`, \`env\`, \`secrets\` and \`viewport\`, as in a run.
- The state is \`{projectId, target, targetNamedAt, workbench, question, activities}\`, and an activity is \`{toolCallId, test, jobId, status, lines, screenshots}\`. Each run starts with a snapshot, and each line is one \`STATE_DELTA\`.
- The tool calls are \`list_tests\`, \`run_tests\`, \`diagnose_tests\`, \`propose_fix\`, \`apply_fix\`, and MCP's tools for finishing a case. A result is JSON text, with up to four images.
- A heal ends with an interrupt whose \`reason\` is \`tool_call\`, whose \`id\` is its job, and whose \`metadata\` has \`test\`, \`diff\` and \`fixes: [{approval, tests}]\`. It expires after an hour.
- Resume with \`{interruptId, status: "resolved", payload: {approved: true}}\` to write the diffs, and list approvals in \`payload.only\` to write only those. Any other answer writes nothing. A message while a diff waits is a \`RUN_ERROR\`.
- Disconnecting cancels the job, unless the request had \`Prefer: respond-async\`.`,

  Operations: `\`/metrics\` needs no sign-in, and no series names a project. Each name starts with \`maestrosmith_\`:

- \`queue_jobs\` and \`queue_oldest_seconds\` are the open jobs and the longest wait, by \`queue\`.
- \`workers\` by \`service\`, and \`store_up\` by \`store\`, say what is alive.
- \`jobs_total\`, \`job_duration_seconds\` and \`job_retries_total\` are by \`kind\`.
- \`tap_retries_total\` and \`settle_timeouts_total\` count taps that were sent again, and screens that did not come to rest.
- \`model_calls_total\`, \`model_tokens_total\` and \`model_cost_usd_total\` are by \`model\`.
- \`webhooks_total\` counts tries to deliver, by \`outcome\`.
- \`http_request_duration_seconds\` and \`event_streams\` are of this gateway alone.`,

  Access: `A key that is limited to a project gets 404 for another project's jobs and scripts, and 403 for naming another project or for a route that spans projects. A read-only key gets 403 for whatever stores something or starts a job.`,
};
