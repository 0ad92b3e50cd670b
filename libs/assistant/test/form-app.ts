import { type GeneratedFlow, type Lessons, mergeLessons } from '@maestrosmith/contracts';
import { rulesPlanner, type SuiteCase, type WorkbenchSetup } from '@maestrosmith/generate';
import { accessTo } from '@maestrosmith/testing/fake-app';
import { button, FakeDevice, label } from '@maestrosmith/testing/fake-device';

export const ENV = { PASSWORD: 'hunter22' };

/** A sign-in form whose two fields have no name, id or caption, with a suite that is kept in memory. */
export function formApp() {
  const device = new FakeDevice();
  const start = () => ({ values: ['', ''], focus: -1, greeting: '' });
  const app = { state: start(), banner: false, greets: true };
  const edit = (change: (text: string) => string) => {
    const { values, focus } = app.state;
    values[focus] = change(values[focus] ?? '');
  };
  Object.assign(device.driver, {
    launch: async () => void (app.state = start()),
    type: async (text: string) => edit((old) => old + text),
    erase: async () => edit(() => ''),
  });
  device.host.openSandbox = () => ({
    evaluate: async (source) => (source.startsWith('typeof') ? 'true' : ENV.PASSWORD),
    close: async () => {},
  });
  const enter = () => {
    const [name, password] = app.state.values;
    if (app.greets && password === ENV.PASSWORD) app.state.greeting = `Welcome, ${name}`;
  };
  device.draw = () => {
    const { values, focus, greeting } = app.state;
    if (greeting) return [label(greeting, { y: 100 })];
    const fields = values.map((text, at) => ({
      role: 'field' as const,
      text,
      y: 250 + 80 * at,
      focused: focus === at,
      onTap: () => void (app.state.focus = at),
    }));
    return [
      app.banner && button('Offer', { y: 0 }),
      label('The Club', { y: 60 }),
      ...fields,
      button('Enter', { y: 450, onTap: enter }),
    ];
  };

  const kept = { lessons: {} as Lessons, cases: [] as Required<SuiteCase>[] };
  const access = accessTo(device, ENV);
  function setupFor({ key, testCase }: SuiteCase): WorkbenchSetup {
    const saveFlow = async (flow: GeneratedFlow) => {
      kept.cases = [...kept.cases.filter((each) => each.key !== key), { key, testCase, flow }];
      return { name: flow.name };
    };
    const store = {
      lessons: async () => kept.lessons,
      cases: async () => kept.cases,
      keep: async (change: Lessons) => void (kept.lessons = mergeLessons(kept.lessons, change)),
      saveFlow,
    };
    return {
      testCase,
      appId: 'club',
      engine: rulesPlanner(),
      app: access,
      store,
      variables: ['PASSWORD'],
      secrets: ENV,
    };
  }
  return { app, device, access, kept, setupFor };
}
