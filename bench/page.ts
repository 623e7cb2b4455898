/** The built site in Chromium: what the first drawing costs, how soon a key is answered, and the longest tasks. */
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import { chromium, type Locator, type Page } from '@playwright/test';
import { build } from 'vite';
import { scriptsOfFirstDrawing, totalKb } from '../e2e/first-drawing';
import { findBrowser } from '../scripts/find-browser';
import { LOOPBACK, serveFolder } from '../src/cli/site-server';
import { analyze, encodeLink } from '../wasm-free-core';
import type { Measurement } from './index';

const ROOT = fileURLToPath(new URL('..', import.meta.url));
/** From one key's drawing to the next key. */
const KEY_GAP_MS = 100;
const STEP_GAP_MS = 120;
const STEPS_OF_A_CHAPTER = 6;
const PLAY_MS = 8000;
/** For what loads after the first drawing. */
const SETTLE_MS = 3000;
/** The caret stands before this, where a `~` adds an operation and Backspace takes it away. */
const TAIL = 'v;\n}}';

function operationsIn(source: string): number {
  const [loop] = analyze({ source, options: { verify: false } }).loops;
  if (loop.status === 'declined') throw new Error(loop.reason);
  return loop.problem.ops.length;
}

function loopOf(statements: number): string {
  const body = Array.from({ length: statements }, (_, k) => `  v = (v ^ x[i + ${k}]) * ${2 * k + 11};\n`);
  return `void mix(int n, const int *restrict x, int *restrict y) {\nfor (int i = 0; i < n; i++) {\n  int v = 7;\n${body.join('')}  y[i] = ${TAIL}`;
}

/** The largest such loop that has no more operations than this, with its `~`. */
function loopUpTo(operations: number): string {
  let statements = Math.ceil(operations / 3);
  while (operationsIn(loopOf(statements)) >= operations) statements--;
  return loopOf(statements);
}

async function open(page: Page, address: string, source?: string): Promise<void> {
  await page.goto(source ? `${address}#${encodeLink({ version: 1, source, view: {} })}` : address);
  await page.locator('main[data-freshness="fresh"] .view-lines').waitFor();
  await page.waitForTimeout(SETTLE_MS);
}

/** In milliseconds. The browser reports only tasks of over 50, so 0 means that there was none. */
async function longestTask(page: Page, during: () => Promise<void>): Promise<number> {
  const durations = await page.evaluateHandle(() => {
    const found: number[] = [];
    new PerformanceObserver((list) =>
      found.push(...list.getEntries().map(({ duration }) => duration)),
    ).observe({
      type: 'longtask',
    });
    return found;
  });
  await during();
  return Math.max(0, ...(await durations.jsonValue()));
}

/** From the key's own time stamp to the end of the frame in which the table differs. */
async function keyToTable(page: Page, key: string): Promise<number> {
  const watch = await page.locator('[data-panel-id="table"]').evaluateHandle((table) => {
    const before = table.textContent;
    let pressed = 0;
    addEventListener('keydown', ({ timeStamp }) => (pressed = timeStamp), { capture: true, once: true });
    const elapsed = new Promise<number>((resolve, reject) => {
      setTimeout(() => reject(new Error('The key did not change the table.')), 30_000);
      new MutationObserver((_, observer) => {
        if (table.textContent === before) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - pressed)));
      }).observe(table, { childList: true, characterData: true, subtree: true });
    });
    return { elapsed };
  });
  await page.keyboard.press(key);
  return watch.evaluate(({ elapsed }) => elapsed);
}

async function typing(
  page: Page,
  address: string,
  most: number,
  keys: number,
  goal: number,
): Promise<Measurement[]> {
  const source = loopUpTo(most);
  await open(page, address, source);
  await page.locator('.view-lines').click();
  for (const key of ['ControlOrMeta+End', ...Array.from(TAIL, () => 'ArrowLeft')])
    await page.keyboard.press(key);
  const times: number[] = [];
  const longest = await longestTask(page, async () => {
    for (let key = 0; key < keys; key++) {
      times.push(await keyToTable(page, key % 2 === 0 ? '~' : 'Backspace'));
      await page.waitForTimeout(KEY_GAP_MS);
    }
  });
  const size = `${operationsIn(source) + 1} operations`;
  const p95 = times.sort((a, b) => a - b)[Math.ceil(0.95 * keys) - 1];
  return [
    { what: `key to table at ${size}, 95th percentile of ${keys}`, value: p95, unit: 'ms', goal },
    { what: `longest task while typing at ${size}`, value: longest, unit: 'ms', goal: 100 },
  ];
}

const chaptersOf = (page: Page): Locator =>
  page.locator('nav[aria-label="Passes"] > button.chapter:not([aria-haspopup])');

/** Gives how many steps there were. */
async function stepOn(page: Page, most: number): Promise<number> {
  const next = page.locator('button[aria-label="Next step"]:not(:disabled, [aria-disabled="true"])');
  let steps = 0;
  for (; steps < most && (await next.count()) > 0; steps++) {
    await page.keyboard.press('ArrowRight');
    await page.waitForTimeout(STEP_GAP_MS);
  }
  return steps;
}

async function playing(page: Page, what: string): Promise<Measurement> {
  await chaptersOf(page).getByText('Peel', { exact: true }).click();
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  const value = await longestTask(page, () => page.waitForTimeout(PLAY_MS));
  return { what: `longest task while playing ${what}`, value, unit: 'ms', goal: 50 };
}

async function stepping(page: Page, address: string): Promise<Measurement[]> {
  await open(page, address);
  await chaptersOf(page).first().click();
  let steps = 0;
  const value = await longestTask(page, async () => void (steps = await stepOn(page, Infinity)));
  return [
    { what: `longest task in all ${steps} steps of the first example`, value, unit: 'ms', goal: 50 },
    await playing(page, 'the first example'),
  ];
}

/** A large loop has hundreds of steps, so only the first few of each chapter are taken. */
async function steppingLarge(page: Page, address: string, most: number): Promise<Measurement[]> {
  const source = loopUpTo(most);
  await open(page, address, source);
  const value = await longestTask(page, async () => {
    for (const chapter of await chaptersOf(page).all()) {
      await chapter.dispatchEvent('click');
      await page.waitForTimeout(STEP_GAP_MS);
      await stepOn(page, STEPS_OF_A_CHAPTER);
    }
  });
  const size = `${operationsIn(source)} operations`;
  return [
    { what: `longest task in stepping through ${size}`, value, unit: 'ms', goal: 50 },
    await playing(page, size),
  ];
}

async function loading(page: Page, address: string): Promise<Measurement[]> {
  const value = totalKb(await scriptsOfFirstDrawing(page, address));
  return [
    { what: 'gzipped script for the first drawing, the worker’s included', value, unit: 'kB', goal: 350 },
  ];
}

/** `LOOPSTAGE_BUILT_SITE` names a site that is built already. */
export async function page(): Promise<Measurement[]> {
  const site = process.env.LOOPSTAGE_BUILT_SITE;
  if (!site) await build({ root: ROOT, logLevel: 'error' });
  const server = await serveFolder(site ?? `${ROOT}dist`, 0);
  const address = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`;
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: ['--disable-background-networking', '--disable-component-update', '--disable-quic'],
  });
  const parts: ((tab: Page) => Promise<Measurement[]>)[] = [
    (tab) => loading(tab, address),
    (tab) => typing(tab, address, 30, 60, 100),
    (tab) => typing(tab, address, 300, 10, 1000),
    (tab) => stepping(tab, address),
    (tab) => steppingLarge(tab, address, 100),
    (tab) => steppingLarge(tab, address, 300),
  ];
  try {
    const measurements: Measurement[] = [];
    for (const part of parts) {
      const tab = await browser.newPage({ viewport: { width: 1440, height: 900 }, serviceWorkers: 'block' });
      measurements.push(...(await part(tab)));
      await tab.close();
    }
    return measurements;
  } finally {
    await browser.close();
    server.close();
  }
}
