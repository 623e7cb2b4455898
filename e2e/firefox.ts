/** Playwright drives only its own build of Firefox. Puppeteer drives an installed one, over WebDriver BiDi. */
import { test as base, expect } from '@playwright/test';
import { launch, type Browser, type Page } from 'puppeteer-core';
import { findFirefox } from '../scripts/find-browser';

/** A page in Firefox, as a user finds things on it. */
class FirefoxPage {
  readonly page: Page;
  readonly site: string;

  constructor(page: Page, site: string) {
    this.page = page;
    this.site = site;
  }

  async open(address = './'): Promise<void> {
    await this.page.goto('about:blank');
    await this.page.goto(new URL(address, this.site).href);
  }

  /** Monaco draws a space as a non-breaking one. */
  text = (selector: string): Promise<string> =>
    this.page.$$eval(selector, (all) =>
      all
        .map(({ textContent }) => textContent)
        .join('\n')
        .replaceAll('\u00a0', ' '),
    );

  shows = (selector: string, words: RegExp): Promise<void> =>
    expect.poll(() => this.text(selector)).toMatch(words);

  press = (name: string, role = 'button'): Promise<void> =>
    this.page.locator(`::-p-aria([name="${name}"][role="${role}"])`).click();

  async middleOf(selector: string): Promise<[x: number, y: number]> {
    const { x, y } = await (await this.page.locator(selector).waitHandle()).clickablePoint();
    return [x, y];
  }
}

/** Every test also fails on an error in the console, and on a breach of the content security policy. */
export const test = base.extend<{ firefox: FirefoxPage }, { downloads: string; running: Browser }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads what a fixture needs from this pattern.
  downloads: [({}, run, { project }) => run(project.outputDir), { scope: 'worker' }],
  running: [
    async ({ downloads }, run) => {
      const browser = await launch({
        browser: 'firefox',
        executablePath: findFirefox(),
        timeout: 0,
        extraPrefsFirefox: {
          'browser.download.folderList': 2,
          'browser.download.dir': downloads,
          'browser.download.alwaysOpenPanel': false,
          'dom.serviceWorkers.enabled': false,
        },
      });
      await run(browser);
      await browser.close();
    },
    { scope: 'worker' },
  ],
  firefox: async ({ running, baseURL, viewport }, run, testInfo) => {
    const context = await running.createBrowserContext();
    const page = await context.newPage();
    const problems: string[] = [];
    page.setDefaultTimeout(testInfo.timeout / 2);
    page.on('pageerror', (error) => problems.push(String(error)));
    page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
    await page.evaluateOnNewDocument(() =>
      addEventListener('securitypolicyviolation', ({ blockedURI }) =>
        console.error(`Blocked: ${blockedURI}`),
      ),
    );
    await page.setViewport(viewport);
    await run(new FirefoxPage(page, String(baseURL)));
    await page.screenshot({ path: testInfo.outputPath('last.png') });
    await context.close();
    expect(problems).toEqual([]);
  },
});
