import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const BANK = fileURLToPath(new URL('../../../examples/bank/web', import.meta.url));
const TYPES: Record<string, string> = { '.js': 'text/javascript', '.css': 'text/css' };

export interface Page {
  url: string;
  html: string;
  visits: number;
  /** A visit gets no answer, so whatever opened the page stands still. */
  stalled: boolean;
}

/** A page whose button opens the settings. A flow that knows the button as `open_settings` has drifted. */
export function settingsPage(
  id = 'open_settings_button',
  onClick = "message.textContent = 'Settings are open'",
): string {
  return `<!doctype html><link rel="icon" href="data:,"><h1>Home</h1>
    <button id="${id}" onclick="${onClick}">Open settings</button>
    <input id="note" placeholder="Note" oninput="message.textContent = 'You wrote ' + value"><p id="message"></p>`;
}

export const SETTINGS_STEPS = '- tapOn:\n    id: open_settings\n- assertVisible: Settings are open\n';
export const SETTINGS_FLOW = `appId: com.example.shop\n---\n- launchApp\n${SETTINGS_STEPS}`;

/** One origin for a whole suite, so that runners can be told of it: the example bank, and pages that tests add. */
export class ChangingSite {
  private readonly pages: Page[] = [];
  private readonly server: Server = createServer(({ url = '' }, response) => {
    const page = this.pages[Number(/^\/page\/(\d+)$/.exec(url)?.[1])];
    const file = path.join(BANK, path.basename(url) || 'index.html');
    if (page) page.visits++;
    if (page?.stalled) return;
    if (!page && !existsSync(file)) return void response.writeHead(404).end();
    const type = `${TYPES[path.extname(url)] ?? 'text/html'}; charset=utf-8`;
    response
      .writeHead(200, { 'content-type': type, 'cache-control': 'no-store' })
      .end(page?.html ?? readFileSync(file));
  });

  static async open(): Promise<ChangingSite> {
    const site = new ChangingSite();
    await once(site.server.listen(0, '127.0.0.1'), 'listening');
    return site;
  }

  /** The bank is at its root. */
  get origin(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  add(html = settingsPage(), stalled = false): Page {
    const page = { url: `${this.origin}/page/${this.pages.length}`, html, visits: 0, stalled };
    this.pages.push(page);
    return page;
  }

  close(): void {
    this.server.close().closeAllConnections();
  }
}
