import { button, FakeDevice, label } from '@maestrosmith/testing/fake-device';
import { expect, it } from 'vitest';

const TYPE = '- inputText: ${PASSWORD}';
const SHOW = '- tapOn: Show';
const HIDE = '- tapOn: Hide';
const START = '- startRecording: clip';
const STOP = '- stopRecording';

it.each([
  ['is typed, though no capture shows it', [START, TYPE, STOP], false],
  ['is typed, and the flow ends the recording', [START, TYPE], false],
  ['shows for a while', [START, SHOW, HIDE, STOP], false],
  ['shows at the start', [SHOW, START, HIDE, STOP], false],
  ['shows at the end', [START, SHOW, STOP], false],
  ['was typed and shown only before', [TYPE, SHOW, HIDE, START, '- assertVisible: Show', STOP], true],
  ['is typed only afterwards', [START, STOP, TYPE], true],
])('keeps a video only if it is free of secrets: one %s', async (_when, commands, isKept) => {
  const device = new FakeDevice(false);
  let shows = false;
  const flip = { onTap: () => void (shows = !shows) };
  device.draw = () => (shows ? [button('Hide', flip), label('Yours is hunter22')] : [button('Show', flip)]);
  device.driver.startRecording = async () => async () => new Uint8Array([1]);
  const { status, files, warnings } = await device.run(commands.join('\n'), { env: { PASSWORD: 'hunter22' } });
  expect({
    status,
    isKept: [...files.keys()].some((name) => name.endsWith('clip.mp4')),
    warns: warnings.some((text) => text.includes('clip.mp4')),
  }).toEqual({ status: 'passed', isKept, warns: !isKept });
});
