import { withRunner } from '../runs/target.ts';
import { asLines, type Outcome, type Terminal } from '../terminal.ts';

export async function devices(terminal: Terminal): Promise<Outcome> {
  const found = await withRunner({}, terminal, (runner) => runner.devices());
  return {
    ok: found.length > 0,
    json: { devices: found },
    text: asLines(found.map(({ id, platform, name }) => `${id}  ${platform}  ${name}`)),
    notes: found.length > 0 ? [] : ['No browser and no phone was found. Install Chromium, or connect a phone to adb.'],
  };
}
