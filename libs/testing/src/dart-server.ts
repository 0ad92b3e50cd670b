import { once } from 'node:events';
import { chmodSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import type { FakeWidget } from './patrol.ts';
import { scratchFolder } from './scratch.ts';

export interface ToolCall {
  name: string;
  arguments: Record<string, unknown>;
}

export interface DartServerScript {
  widgets(): FakeWidget[];
  errors?: string[];
  /** The tools of Dart 3.11, whose server also refuses `--enable`. */
  old?: boolean;
  /** Answers a call with this error. */
  refuse?(call: ToolCall): string | undefined;
}

export interface DartStandIn {
  /** The value for `FLUTTER_ROOT`. */
  root: string;
  calls: ToolCall[];
}

interface Message {
  id?: number;
  method: string;
  params: ToolCall & { protocolVersion: string };
}

const PNG = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';
const SHARED = { list_devices: '', stop_app: 'pid' };
const TOOLS = {
  ...SHARED,
  roots: 'command uris',
  launch_app: 'root device target args timeout',
  dtd: 'command uri',
  flutter_driver_command: 'command appUri',
  widget_inspector: 'command summaryOnly appUri',
  get_runtime_errors: 'appUri',
};
const OLD_TOOLS = {
  ...SHARED,
  launch_app: 'root device target',
  connect_dart_tooling_daemon: 'uri',
  flutter_driver: 'command',
  get_widget_tree: 'summaryOnly',
  get_runtime_errors: '',
};

const program = (port: number, old: boolean): string => `#!${process.execPath}
if (${old} && process.argv.includes('--enable')) process.exit(64);
require('node:readline').createInterface({ input: process.stdin }).on('line', (line) =>
  require('node:http').request({ host: '127.0.0.1', port: ${port}, method: 'POST', agent: false }, (response) =>
    response.on('data', (data) => process.stdout.write(data))).end(line));
`;

function texts(...items: string[]): object {
  return { content: items.map((text) => ({ type: 'text', text })) };
}

function treeOf(widgets: FakeWidget[]): object {
  const children = widgets.map(({ type, key, text }) => ({
    description: key === undefined ? type : `${type}-[<'${key}'>]`,
    children: [{ description: 'Padding', children: text ? [{ description: 'Text', textPreview: text }] : [] }],
  }));
  return { description: '[root]', children: [{ description: 'Scaffold', children }] };
}

/** A `dart` whose `mcp-server` launches an app of one screen, and insists on launch, connect, inspect. */
export async function standInDart(script: DartServerScript): Promise<DartStandIn> {
  const calls: ToolCall[] = [];
  const tools = script.old ? OLD_TOOLS : TOOLS;
  let connected = false;

  function callTool(call: ToolCall): object {
    calls.push(call);
    const { name } = call;
    const needsApp = /driver|widget|errors/.test(name) && !connected;
    const refusal = script.refuse?.(call) ?? (needsApp ? 'The dart tooling daemon is not connected.' : undefined);
    if (refusal !== undefined || !(name in tools)) return { ...texts(refusal ?? 'No such tool.'), isError: true };
    if (/dtd|daemon|stop_app/.test(name)) connected = name !== 'stop_app';
    if (name === 'list_devices') return { ...texts('1'), structuredContent: { devices: [{ id: 'linux' }] } };
    const launched = { pid: 4242, dtdUri: 'ws://127.0.0.1:1/dtd', appUri: 'ws://127.0.0.1:1/app' };
    if (name === 'launch_app') return { ...texts('Launched.'), structuredContent: launched };
    if (name.includes('widget')) return texts(JSON.stringify(treeOf(script.widgets())));
    if (call.arguments.command === 'screenshot')
      return { content: [{ type: 'image', mimeType: 'image/png', data: PNG }] };
    if (name !== 'get_runtime_errors') return texts('{"isError":false,"response":{}}');
    const { errors = [] } = script;
    return errors.length > 0
      ? texts(`Found ${errors.length} error(s):\n`, ...errors)
      : texts('No runtime errors found.');
  }

  function answer({ method, params }: Message): object {
    const serverInfo = { name: 'stand-in', version: '0' };
    if (method === 'initialize')
      return { result: { protocolVersion: '2025-06-18', capabilities: { tools: {} }, serverInfo } };
    if (method === 'tools/call') return { result: callTool(params) };
    if (method !== 'tools/list') return { error: { code: -32601, message: 'Unknown method' } };
    const listed = Object.entries(tools).map(([name, keys]) => ({
      name,
      inputSchema: {
        type: 'object',
        properties: Object.fromEntries((keys.match(/\w+/g) ?? []).map((key) => [key, {}])),
      },
    }));
    return { result: { tools: listed } };
  }

  const server = createServer(async (request, response) => {
    const message = (await json(request)) as Message;
    const { id } = message;
    response.end(id === undefined ? '' : `${JSON.stringify({ jsonrpc: '2.0', id, ...answer(message) })}\n`);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const { port } = server.address() as AddressInfo;
  const root = scratchFolder({ 'bin/dart': program(port, script.old === true), 'package.json': '{}' });
  chmodSync(path.join(root, 'bin', 'dart'), 0o755);
  return { root, calls };
}

/** Answers as the inspector and the driver do. Its first tree is empty, and later ones list the commands that came. */
const PLAIN_APP = `import 'dart:convert';
import 'dart:developer';
import 'dart:io';

void main() {
  final commands = <String>[];
  var asked = 0;
  ServiceExtensionResponse answer(Object value) => ServiceExtensionResponse.result(jsonEncode(value));
  registerExtension('ext.flutter.driver', (_, given) async {
    commands.add(given['command']!);
    return answer({'isError': false, 'response': {'data': '${PNG}'}});
  });
  registerExtension('ext.flutter.inspector.getRootWidgetTree', (_, _) async {
    if (asked++ == 0) commands.clear();
    final text = {'description': 'Text', 'textPreview': commands.join(' ')};
    return answer({'result': {'description': '[root]', 'children': [if (asked > 1) text]}});
  });
  stdin.drain().then((_) => exit(0));
}
`;

const FLUTTER = `#!${process.execPath}
const say = (event, params) => console.log(JSON.stringify([{ event, params: { appId: 'app', ...params } }]));
const app = require('node:child_process').spawn(__dirname + '/dart', ['--enable-vm-service=0', '--print-dtd', __dirname + '/app.dart']);
require('node:readline').createInterface({ input: app.stdout }).on('line', (line) => {
  const [service, daemon] = [/VM service is listening on http(\\S+)/.exec(line), /Tooling Daemon.*(ws:\\S+)/.exec(line)];
  if (service) say('app.debugPort', { wsUri: 'ws' + service[1] + 'ws' });
  if (daemon) say('app.dtd', { uri: daemon[1] });
});
`;

/** A `FLUTTER_ROOT` with the real `dart`, whose `flutter run` starts a plain Dart program in the place of an app. */
export function standInFlutter(dartSdk: string): string {
  const root = scratchFolder({ 'bin/flutter': FLUTTER, 'bin/app.dart': PLAIN_APP, 'package.json': '{}' });
  chmodSync(path.join(root, 'bin', 'flutter'), 0o755);
  symlinkSync(path.join(dartSdk, 'bin', 'dart'), path.join(root, 'bin', 'dart'));
  return root;
}
