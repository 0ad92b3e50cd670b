import type { FlowRecord, HealResult } from '@maestrosmith/contracts';
import { memoryTree } from '@maestrosmith/flow';
import type { Catalog } from '@maestrosmith/registry';
import { type AppAccess, interpreterOn, planRun, recordOf, runSuite } from '@maestrosmith/runtime';
import { button, FakeDevice, label, type Widget } from '@maestrosmith/testing/fake-device';
import type { HealEngine } from '../src/advisor.ts';
import { healFlow, type HealRequest } from '../src/heal-flow.ts';

export { button, label };

export interface Shop {
  device: FakeDevice;
  /** The cart's own button. */
  pay: Widget;
  paid: boolean;
  /** For a changed app's own use. */
  flag: boolean;
  page: string;
}
export type Screens = (shop: Shop) => (Widget | false)[];

export const FLOW = `appId: shop
name: Pay for tea
---
- launchApp
# The main way out of the cart.
- tapOn:
    id: pay_button # by id
- assertVisible: "Total $20"
- assertVisible: { id: receipt_title }
`;
export const receipt = (total = 20): Widget[] => [
  label('Thank you', { id: 'receipt_title' }),
  label(`Total $${total}`),
];
/** An app whose cart has changed. */
export const cart =
  (draw: Screens): Screens =>
  (shop) =>
    shop.paid ? receipt() : draw(shop);

/** A two-screen shop on a fake device, started afresh for each flow. */
export function shopApp(screens: Screens, record?: FlowRecord) {
  const touches: string[] = [];
  const runs: string[][] = [];
  const app: AppAccess = {
    open: () => Promise.reject(new Error('A heal opens no live app.')),
    run({ tree, paths, probe, neverTouch }) {
      runs.push(paths);
      const device = new FakeDevice();
      device.touches = touches;
      const { signal } = device.controller;
      const nameOf = (file: string) => file.slice(1);
      const openExecutor = async () => {
        const shop: Shop = {
          device,
          paid: false,
          flag: false,
          page: 'home',
          pay: button('Pay now', { id: 'pay_button', onTap: () => (shop.paid = true) }),
        };
        device.draw = () => screens(shop);
        return interpreterOn(device.driver, device.host, signal);
      };
      const output = { emit() {}, async saveArtifact() {} };
      const options = { env: {}, lostTaps: 'repeat' as const, probe, neverTouch };
      return runSuite({
        plan: planRun(tree, paths, {}, nameOf),
        options,
        secrets: [],
        device: 'fake',
        parallel: 1,
        nameOf,
        lastGreen: () => record,
        openExecutor,
        clock: device.host.clock,
        output,
        signal,
      });
    },
  };
  const heal = (
    files: Record<string, string> = { 'flow.yaml': FLOW },
    more: Partial<HealRequest> & { engine?: HealEngine; catalog?: Catalog } = {},
  ) =>
    healFlow(
      {
        files: { tree: memoryTree(files), root: '/', realPath: (file) => file },
        file: '/flow.yaml',
        scope: { folders: ['/'], approvedFiles: [] },
        ...more,
      },
      more.engine ?? { name: 'rules' },
      app,
      { catalog: more.catalog },
    );
  return { app, heal, touches, runs };
}

/** Passes a flow's commands on one version of an app, and heals them on another. */
export async function healAfter(
  commands: string,
  green: Screens,
  red: Screens,
  more: Partial<HealRequest> = {},
): Promise<HealResult & { touches: string[]; flow?: string }> {
  const files = { 'flow.yaml': `appId: shop\n---\n- launchApp\n${commands}\n` };
  const { flows } = await shopApp(green).app.run({ tree: memoryTree(files), root: '/', paths: ['/flow.yaml'] });
  const record = flows[0] && recordOf(flows[0]);
  if (!record) throw new Error(`The flow does not pass on the unchanged app: ${flows[0]?.error}`);
  const { heal, touches } = shopApp(red, record);
  const result = await heal(files, more);
  return { ...result, touches, flow: result.changes[0]?.after };
}
