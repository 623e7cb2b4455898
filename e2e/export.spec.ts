import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { expect, linkTo, test, type Workbench } from './workbench';

const sheetOf = (page: Page): Locator => page.getByRole('dialog', { name: 'Export' });

async function openSheet({ page, button }: Workbench, choice?: string): Promise<void> {
  await expect(page.locator('main')).toHaveAttribute('data-freshness', 'fresh');
  await button('File').press('Enter');
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  await page.getByRole('menuitem', { name: 'Export…' }).press('Enter');
  if (choice) await choose(page, choice);
}

const choose = (page: Page, name: string): Promise<void> =>
  sheetOf(page).getByRole('radio', { name }).check();

async function take(page: Page, button: string): Promise<{ name: string; content: Buffer }> {
  const coming = page.waitForEvent('download');
  await sheetOf(page).getByRole('button', { name: button, exact: true }).click();
  const file = await coming;
  return { name: file.suggestedFilename(), content: readFileSync(await file.path()) };
}

/** Downloads the SVG and opens it by itself in `viewer`. Gives its text, having checked that it stands alone. */
async function openSvg(page: Page, viewer: Page): Promise<{ name: string; text: string; markup: string }> {
  const { name, content } = await take(page, 'Download SVG');
  const markup = content.toString();
  await viewer.goto(`data:image/svg+xml;base64,${content.toString('base64')}`);
  await expect(viewer.locator('parsererror, script, foreignObject, image')).toHaveCount(0);
  await expect(viewer.locator('svg > title')).toHaveCount(1);
  const tags = markup.replace(/>[^<]+</g, '><').replace('http://www.w3.org/2000/svg', '');
  expect(tags).not.toMatch(/var\(|oklab|color-mix|class=|href|http|url\((?!#)|NaN|Infinity/);
  expect(markup.match(/url\(data:font/g)).toHaveLength(2);
  return { name, markup, text: (await viewer.locator('text').allTextContents()).join('\n') };
}

test('each panel is an SVG that stands alone', async ({ workbench, page, context }) => {
  const viewer = await context.newPage();
  await page.bringToFront();
  await page.emulateMedia({ colorScheme: 'dark' });
  await workbench.open();
  await openSheet(workbench);
  for (const [view, file, words] of [
    ['Dependence graph', 'madd-graph.svg', 'lat 2'],
    ['Reservation table', 'madd-table.svg', 'kernel'],
    ['Why II', 'madd-why.svg', 'ResMII'],
    ['Source', 'madd-source.svg', 'c[i] = a[i] * b[i] + k;'],
  ]) {
    await choose(page, view);
    const { name, text } = await openSvg(page, viewer);
    expect(name).toBe(file);
    expect(text).toContain(words);
    await expect(viewer.locator('svg > rect')).toHaveAttribute('fill', 'rgb(255,255,255)');
  }
  await sheetOf(page).getByRole('radio', { name: 'Dark' }).click();
  await sheetOf(page).getByRole('switch').click();
  const { text } = await openSvg(page, viewer);
  expect(text).toContain((await page.locator('.narration strong').innerText()).slice(0, 20));
  await expect(viewer.locator('svg > rect')).not.toHaveAttribute('fill', 'rgb(255,255,255)');
});

test('the PNG is the picture at twice its size, and the texts are the engine’s', async ({
  workbench,
  page,
}) => {
  await workbench.open();
  await openSheet(workbench, 'Reservation table');
  const width = /width="(\d+)"/.exec((await take(page, 'Download SVG')).content.toString())?.[1];
  const { content } = await take(page, 'Download PNG');
  const png = await page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const canvas = new OffscreenCanvas(image.width, image.height).getContext('2d');
      canvas?.drawImage(image, 0, 0);
      const pixels = canvas?.getImageData(0, 0, image.width, image.height).data.buffer;
      return { width: image.width, colours: pixels && new Set(new Uint32Array(pixels)).size };
    },
    [...content],
  );
  expect(png.width).toBe(2 * Number(width));
  expect(png.colours).toBeGreaterThan(100);

  for (const [choice, name, words] of [
    ['Table as LaTeX', 'madd-table.tex', '\\begin{tabular}'],
    ['Graph as DOT', 'madd-graph.dot', 'digraph'],
    ['Pipelined LLVM IR', 'madd-pipelined.ll', 'define void @madd'],
    ['Report as JSON', 'madd-report.json', '"loops"'],
  ]) {
    await choose(page, choice);
    const file = await take(page, 'Download');
    expect(file.name).toBe(name);
    expect(file.content.toString()).toContain(words);
  }
});

test('every chapter can be exported', async ({ workbench, page, context }) => {
  test.slow();
  const viewer = await context.newPage();
  await page.bringToFront();
  await workbench.open();
  const chapters = page
    .getByRole('navigation', { name: 'Passes' })
    .getByRole('button')
    .filter({ hasNotText: 'idle' });
  expect(await chapters.count()).toBeGreaterThan(8);
  for (const chapter of await chapters.all()) {
    await chapter.click();
    await openSheet(workbench);
    const { name, text } = await openSvg(page, viewer);
    expect(text.length, name).toBeGreaterThan(40);
    await expect(sheetOf(page).getByRole('status')).not.toContainText('cut off');
    await page.keyboard.press('Escape');
  }
});

test('the picture of a large graph has every operation and edge', async ({ workbench, page, context }) => {
  const chain = Array.from({ length: 90 }, (_, index) => `n${index}`);
  const viewer = await context.newPage();
  await page.bringToFront();
  await workbench.open(linkTo({ source: `digraph { ${chain.join(' -> ')} }` }));
  await openSheet(workbench);
  await choose(page, 'Dependence graph');
  await expect(sheetOf(page).getByRole('img', { name: 'Dependence graph' })).toBeVisible({ timeout: 30_000 });
  const { text } = await openSvg(page, viewer);
  expect(text.split(/\s/)).toEqual(expect.arrayContaining(chain));
  expect(await viewer.locator('path').count()).toBeGreaterThanOrEqual(chain.length - 1);
});

test('a drawing larger than its panel comes whole, and its labels stay text', async ({
  workbench,
  page,
  context,
}) => {
  const viewer = await context.newPage();
  await page.bringToFront();
  const names = Array.from({ length: 70 }, (_, index) => `node${index}`);
  const source = `digraph g { node [latency=1]; a [label="<script>&\\"'\u0001"]; a -> ${names.join(' -> ')}; }`;
  await workbench.open(linkTo({ source }));
  await openSheet(workbench);
  for (const view of ['Dependence graph', 'Reservation table', 'Source']) {
    await choose(page, view);
    const { text } = await openSvg(page, viewer);
    for (const words of ['<script>&', ...names]) expect(text, view).toContain(words);
  }
});

test('a chapter prints a step to a page, and leaves the reader where they were', async ({
  workbench,
  page,
  context,
}) => {
  test.slow();
  await workbench.open();
  await workbench.chapter('Bounds').click();
  await expect(workbench.chapter('Bounds')).toHaveAttribute('aria-current', 'step');
  const titles: string[] = [];
  const title = page.locator('.narration strong');
  while (await workbench.chapter('Bounds').getAttribute('aria-current')) {
    titles.push(await title.innerText());
    await workbench.button('Next step').click();
    await expect(title).not.toHaveText(titles[titles.length - 1]);
  }
  await workbench.button('Previous step').click();
  await expect(title).toHaveText(titles[titles.length - 1]);
  await openSheet(workbench, 'All steps of Bounds');
  const { name, content } = await take(page, 'Download HTML');
  expect(name).toBe('madd-bounds-steps.html');
  await expect(title).toHaveText(titles[titles.length - 1]);

  const viewer = await context.newPage();
  await viewer.setContent(content.toString());
  await expect(viewer.getByRole('heading', { level: 2 })).toHaveText(titles);
  await expect(viewer.locator('section:has(svg text)')).toHaveCount(titles.length);
  const pagesOf = async (printed: Page) => (await printed.pdf()).toString('latin1').match(/\/Type \/Page\b/g);
  expect(await pagesOf(viewer)).toHaveLength(titles.length);
  expect(await pagesOf(page)).toHaveLength(1);
});

test('making the pages can be cancelled', async ({ workbench, page }) => {
  await workbench.open();
  await workbench.chapter('Peel').click();
  await expect(workbench.chapter('Peel')).toHaveAttribute('aria-current', 'step');
  await openSheet(workbench, 'All steps of Peel');
  await workbench.button('Cancel').press('Enter');
  await expect(workbench.button('Download SVG')).toBeVisible();
  await expect(page.locator('.export-studio')).toHaveCount(0);
});
