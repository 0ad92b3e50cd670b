import { MaestroSmithError, rootCause, type RunReport } from '@maestrosmith/contracts';
import { type FlowFile, relativeName } from '@maestrosmith/flow';
import {
  type AppAccess,
  type Driver,
  type Executor,
  type FirstFlow,
  type Host,
  interpreterOn,
  openLiveApp,
  planRun,
  type RunOutput,
  runSuite,
  whyInvalid,
  withArtifactsIn,
} from '@maestrosmith/runtime';
import { agentDevices } from './agent-device/devices.ts';
import { openAgentDeviceDriver } from './agent-device/driver.ts';
import { loadAgentDevice } from './agent-device/load.ts';
import { adbDevices, connectAdb } from './android/devices.ts';
import { openAdbDriver } from './android/driver.ts';
import { nodeHost } from './host/host.ts';
import { openMaestroExecutor } from './maestro-cli/executor.ts';
import type { DeviceInfo, RunControl, RunnerSetup, RunRequest, RunTarget } from './run-request.ts';
import { isAllowed, refusal } from './targets/allowed.ts';
import { isBuiltApp } from './web/built-app.ts';
import { Browser, browsersAtOnce } from './web/browser.ts';
import { findChromium, requireChromium } from './web/chromium.ts';

export const WEB = 'web';
/** Before an Android serial, it asks for agent-device in the place of plain adb. */
const THROUGH_AGENT_DEVICE = /^agent-device:/;
const APPLE_ID = /^[\dA-F]{8}-[\dA-F-]{16,27}$/i;

function isWebFlow({ flow: { header } }: FlowFile): boolean {
  return header?.has('url') === true || /^https?:\/\//.test(header?.text('appId') ?? '');
}

/** Runs flows on whatever this machine has. It keeps its browsers between runs. */
export class Runner {
  readonly host: Host;
  private readonly setup: RunnerSetup;
  private readonly browser: Browser;

  constructor(setup: RunnerSetup) {
    this.setup = setup;
    this.host = nodeHost(setup);
    this.browser = new Browser(setup);
  }

  /** Whether a web app has sent data to a server, through which flows can disturb each other. */
  get hasSentData(): boolean {
    return this.browser.hasSentData;
  }

  async devices(): Promise<DeviceInfo[]> {
    const chromium = findChromium(this.setup.env);
    const [android, others] = await Promise.all([adbDevices(this.setup), agentDevices(this.setup)]);
    return [
      ...(chromium ? [{ id: WEB, platform: 'web' as const, name: chromium }] : []),
      ...android,
      ...others.filter(({ id }) => !android.some((known) => known.id === id)),
    ];
  }

  /** Throws for a request that cannot start. After that, every fault is some flow's failure. */
  async run(request: RunRequest, { signal, ...output }: RunControl): Promise<RunReport> {
    const { tree, paths, root, url, env = {}, lostTaps = 'repeat', catalog, probe, pictures, viewport } = request;
    const nameOf = (file: string): string => relativeName(root, file);
    const plan = planRun(tree, paths, request, nameOf);
    const flows = plan.groups.flatMap((group) => group.flows).filter((flow) => !whyInvalid(plan.library, flow, ''));
    const inBrowser = (flow: FlowFile): boolean =>
      request.device === undefined ? url !== undefined || isWebFlow(flow) : request.device === WEB;
    const handsOver = request.executor === 'maestro';
    if (handsOver && request.neverTouch?.length)
      throw new MaestroSmithError(
        'VALIDATION_ERROR',
        'The Maestro CLI cannot be kept from the controls under "neverTouch". Use the built-in executor.',
      );
    if (url !== undefined) this.checkUrl(url);
    if (!handsOver && flows.some(inBrowser)) requireChromium(this.setup.env);
    const needsPhone = !flows.every(inBrowser);
    const phone = needsPhone && !handsOver ? await this.choosePhone(request.device) : request.device;

    const openExecutor = async (flow: FlowFile): Promise<Executor> => {
      const device = inBrowser(flow) ? WEB : phone;
      if (handsOver)
        return openMaestroExecutor(
          this.setup,
          { device: device === WEB ? undefined : device?.replace(THROUGH_AGENT_DEVICE, ''), viewport },
          signal,
        );
      return interpreterOn(await this.openDriver(device ?? WEB, request, signal), this.host, signal);
    };
    return runSuite({
      plan,
      options: {
        env,
        url,
        lostTaps,
        catalog,
        probe,
        pictures,
        neverTouch: request.neverTouch,
        retries: request.retries,
      },
      secrets: request.secrets ?? [],
      device: needsPhone ? (phone ?? 'maestro') : WEB,
      parallel: needsPhone || handsOver ? 1 : (request.parallel ?? browsersAtOnce()),
      nameOf,
      lastGreen: request.lastGreen,
      openExecutor,
      clock: this.host.clock,
      output,
      signal,
    });
  }

  /** The app at a target, for work that runs several things on it: verifying, diagnosing, healing. */
  access(target: RunTarget & { firstFlow?: FirstFlow }, { signal, ...output }: RunControl): AppAccess {
    let runs = 0;
    // Each run names its artifacts alike, so each gets a folder.
    const outputOf = (folder: string): RunOutput => ({
      emit: (event) => output.emit(event.type === 'artifact' ? { ...event, name: `${folder}/${event.name}` } : event),
      saveArtifact: (name, bytes) => output.saveArtifact(`${folder}/${name}`, bytes),
    });
    return {
      run: async (trial) => {
        const folder = `run-${++runs}`;
        return withArtifactsIn(folder, await this.run({ ...target, ...trial }, { signal, ...outputOf(folder) }));
      },
      open: async (appId) => {
        const { url, env = {}, catalog, secrets = [] } = target;
        if (url !== undefined) this.checkUrl(url);
        const inBrowser =
          target.device === undefined ? url !== undefined || /^(?:https?|file):/.test(appId) : target.device === WEB;
        const driver = await this.openDriver(inBrowser ? WEB : await this.choosePhone(target.device), target, signal);
        const options = { env, url, catalog, lostTaps: target.lostTaps ?? 'repeat' } as const;
        return openLiveApp({
          appId,
          options,
          secrets,
          driver,
          host: this.host,
          output,
          firstFlow: target.firstFlow,
          folder: `live-${++runs}`,
          signal,
        });
      },
    };
  }

  async openDriver(device: string, web: Pick<RunRequest, 'viewport' | 'partOf'>, signal: AbortSignal): Promise<Driver> {
    if (device === WEB) return this.browser.openDriver(web, signal);
    const hasAdb = (await adbDevices(this.setup)).some(({ id }) => id === device);
    return hasAdb
      ? openAdbDriver(this.setup, device, signal)
      : openAgentDeviceDriver(this.setup, device.replace(THROUGH_AGENT_DEVICE, ''), signal);
  }

  close(): Promise<void> {
    return this.browser.close();
  }

  checkUrl(url: string): void {
    const takesFolders = this.setup.allowed === 'any';
    if (takesFolders && isBuiltApp(url)) return;
    if (!/^(?:https?|file):/i.test(url) || !URL.canParse(url)) {
      const folder = takesFolders ? ', or be a folder with an index.html' : '';
      throw new MaestroSmithError(
        'VALIDATION_ERROR',
        `The address to open must look like http://127.0.0.1:8080/${folder}.`,
      );
    }
    if (!isAllowed(url, this.setup.allowed)) throw new MaestroSmithError('VALIDATION_ERROR', refusal(url));
  }

  /** The device that was asked for, or else the only one. */
  async choosePhone(wanted: string | undefined): Promise<string> {
    if (wanted !== undefined && THROUGH_AGENT_DEVICE.test(wanted)) return wanted;
    const ids = (await this.devices()).map(({ id }) => id).filter((id) => id !== WEB);
    const chosen = wanted ?? (ids.length === 1 ? ids[0] : undefined);
    if (chosen !== undefined && ids.includes(chosen)) return chosen;
    if (wanted !== undefined) {
      // Each backend knows best why it does not offer the device.
      const opening = APPLE_ID.test(wanted)
        ? loadAgentDevice()
        : connectAdb(this.setup, wanted, new AbortController().signal);
      const why = await opening.then(() => 'Boot it first.', rootCause);
      throw new MaestroSmithError('NOT_FOUND', `No device "${wanted}" is ready. ${why}`);
    }
    const advice =
      ids.length > 0
        ? `Choose one with --device: ${ids.join(', ')}.`
        : 'Connect one and see that "adb devices" lists it as "device", or give the address of a web build with --url.';
    throw new MaestroSmithError('NOT_FOUND', `The flow is for a phone. ${advice}`);
  }
}
