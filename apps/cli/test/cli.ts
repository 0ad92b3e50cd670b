import { run } from '../src/index.ts';

/** Runs a command line in this process, with `folder` in the place of each "@". */
export async function cli(folder: string, args: string[], env: Record<string, string> = {}) {
  let [out, err] = ['', ''];
  const status = await run(
    args.map((arg) => arg.replace(/^@/, folder)),
    {
      env: { MAESTROSMITH_CHROMIUM_SANDBOX: 'false', ...env },
      out: (text) => (out += text),
      err: (text) => (err += text),
    },
  );
  return { status, out, err, json: args.includes('--json') ? JSON.parse(out) : undefined };
}
