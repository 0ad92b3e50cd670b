import { readFileSync } from 'node:fs';
import path from 'node:path';
import { TOKEN } from '@maestrosmith/testing/deployment';
import axe from 'axe-core';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { expect } from 'vitest';

export const PATIENTLY = { timeout: 60_000 };
/** A folder for a picture of each page that is inspected. */
const PICTURES = process.env.MAESTROSMITH_TEST_SCREENSHOTS;
const [WIDE, NARROW] = [
  { width: 1360, height: 860 },
  { width: 390, height: 800 },
];

/** One person's browser. It notes whatever no page may ever do. */
export class Visitor {
  readonly faults: string[] = [];
  /** Each failed request, as "404 /path". The browser logs these whatever the page does. */
  readonly refusals: string[] = [];

  private constructor(
    readonly page: Page,
    readonly origin: string,
  ) {
    page.setDefaultTimeout(PATIENTLY.timeout);
    page.on('pageerror', (error) => this.faults.push(`Uncaught: ${error.stack}`));
    page.on('dialog', (dialog) => {
      if (dialog.type() !== 'beforeunload') this.faults.push(`A script opened a dialog: ${dialog.message()}`);
      void dialog.accept();
    });
    page.on('console', (message) => {
      const isFault = ['error', 'warning'].includes(message.type()) && !message.text().startsWith('Failed to load');
      if (isFault) this.faults.push(`Console: ${message.text()}`);
    });
    page.on('request', (request) => {
      const url = request.url().replace(/^blob:/, '');
      if (!url.startsWith(`${origin}/`) && !url.startsWith('data:')) this.faults.push(`Outside request: ${url}`);
      if (url.replace(/#.*/, '').includes(TOKEN)) this.faults.push(`The token is in ${url}`);
    });
    page.on('response', (response) => {
      if (response.status() >= 400) this.refusals.push(`${response.status()} ${new URL(response.url()).pathname}`);
    });
  }

  static async of(browser: Browser, origin: string, options?: BrowserContextOptions): Promise<Visitor> {
    return new Visitor(await (await browser.newContext({ viewport: WIDE, ...options })).newPage(), origin);
  }

  async open(address: string): Promise<void> {
    await this.page.goto(this.origin + address);
  }

  async goTo(section: string): Promise<void> {
    await this.page.getByRole('navigation', { name: 'Main' }).getByRole('link', { name: section }).click();
    await this.expectTitle(section);
  }

  /** Operations names the queues too, so their names do not show that the browser has arrived. */
  async openBullBoard(): Promise<void> {
    await this.button('Open Bull Board').click();
    await this.page.waitForURL(/\/api\/queues\/board/);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  link(name: string | RegExp): Locator {
    return this.page.getByRole('main').getByRole('link', { name, exact: true });
  }

  card(name: string): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  async fill(values: Record<string, string>): Promise<void> {
    for (const [label, value] of Object.entries(values)) await this.page.getByLabel(label, { exact: true }).fill(value);
  }

  async download(button: string): Promise<{ name: string; bytes: Buffer }> {
    const [file] = await Promise.all([this.page.waitForEvent('download'), this.button(button).click()]);
    return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
  }

  expectTitle(name: string): Promise<void> {
    return this.page.getByRole('heading', { level: 1, name, exact: true }).waitFor();
  }

  async expectText(text: string | RegExp, within = this.page.locator('body')): Promise<void> {
    await expect.poll(() => within.innerText(), PATIENTLY).toMatch(text);
  }

  /** The badge beside the title of a job. */
  expectStatus(status: string): Promise<void> {
    return this.expectText(status, this.page.locator('.page-head [role=status]'));
  }

  async picture(name: string): Promise<void> {
    if (PICTURES) await this.page.screenshot({ path: path.join(PICTURES, `${name}.png`), fullPage: true });
  }

  async pictureInBothThemes(name: string): Promise<void> {
    for (const colorScheme of PICTURES ? (['dark', 'light'] as const) : []) {
      await this.page.emulateMedia({ colorScheme });
      await this.picture(`${name}-${colorScheme}`);
    }
  }

  /** Checks the page as it is with axe in both themes, and that it fits a phone. */
  async expectSound(name: string): Promise<void> {
    const { page } = this;
    await page.evaluate('scrollTo(0, 0)');
    await page.evaluate(axe.source);
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme });
      await this.picture(`${name}-${colorScheme}`);
      const { violations } = (await page.evaluate('axe.run({ resultTypes: ["violations"] })')) as axe.AxeResults;
      const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
      expect.soft(found, `axe on ${name}, ${colorScheme}`).toEqual([]);
    }
    await page.setViewportSize(NARROW);
    await expect
      .poll(() => page.evaluate('document.documentElement.scrollWidth'), { message: name, timeout: 10_000 })
      .toBe(NARROW.width);
    await this.picture(`${name}-narrow`);
    await page.setViewportSize(WIDE);
  }
}
