import { example, expect, RING, test } from './workbench';

test.beforeEach(({ workbench }) => workbench.open());

test('results follow typing, in every language', async ({ workbench }) => {
  await workbench.replaceSource(RING);
  await expect(workbench.result).toContainText('II 7');
  await expect(workbench.region('Dependence graph').locator('[data-op="second"]')).toBeVisible();
  await workbench.replaceSource(example('clang-o2.ll').replaceAll('%a,', '%gains,'));
  await expect(workbench.region('Reservation table')).toContainText('gains');
  await workbench.replaceSource(example('dot.c').replace(/\ba\b/g, 'weights'));
  await expect(workbench.result).toHaveText(/II 2.*verified/);
  await expect(workbench.region('Reservation table')).toContainText('weights[i]');
});

test('an error is placed, the last result stays dimmed, and mending it recovers', async ({
  workbench,
  page,
}) => {
  await workbench.replaceSource(example('madd.c').replace('+ k;', '+ kk;'));
  const diagnostic = page.getByRole('log', { name: 'Diagnostics' }).getByRole('button');
  await expect(diagnostic).toHaveText(/^9:26 .*kk/);
  await expect(page.locator('.squiggly-error')).toBeVisible();
  await expect(workbench.result).toHaveText(/error.*II 2/);
  await expect(workbench.region('Reservation table').locator('.panel-body')).toHaveCSS('opacity', '0.5');

  await diagnostic.click();
  await page.keyboard.press('Delete');
  await expect(workbench.result).toHaveText(/^II 2.*verified/);
  await expect(diagnostic).toHaveCount(0);
  await expect(page.locator('.squiggly-error')).toHaveCount(0);
});

test('a declined loop shows its reason and its culprit; no loop says what to paste', async ({
  workbench,
  page,
}) => {
  await workbench.replaceSource(`void tick(void);\n${example('madd.c').replace('+ k;', '+ k, tick();')}`);
  await expect(workbench.result).toContainText('declined');
  await expect(workbench.region('Declined')).toContainText('line 10: tick()');
  await workbench.replaceSource('void f(void) {}');
  await expect(workbench.result).toHaveText('No loop found');
  await expect(page.getByText('-emit-llvm')).toBeVisible();
});

test('another target gives another schedule, and an idle pass says why', async ({ workbench, page }) => {
  await workbench.picker('Target').selectOption('scalar');
  await expect(workbench.result).toHaveText(/^II (?!2 )\d+.*verified/);
  await page.getByRole('button', { name: /pass(es)? idle/ }).click();
  await expect(page.getByRole('dialog')).toContainText('Hardware loop');
  await expect.poll(() => workbench.linked()?.target).toBe('scalar');
});

test('a bare loop is scheduled, with a note of what was assumed', async ({ workbench, page }) => {
  await workbench.replaceSource('for (i = 0; i < n; i++) a[i] = b[i] * gain;');
  await expect(workbench.region('Reservation table')).toContainText('gain');
  await expect(workbench.result).toHaveText(/^II \d.*verified/);
  const note = page.getByRole('log', { name: 'Diagnostics' }).getByRole('button');
  await expect(note).toHaveText(/^Note:.*gain/s);
  await expect(note).toBeInViewport({ ratio: 0.99 });
});

test('the language is detected, and can be overruled', async ({ workbench }) => {
  const language = workbench.picker('Language');
  await expect(language.locator(':checked')).toHaveText('C (detected)');
  await language.selectOption('graph');
  await expect(workbench.result).toContainText('The source has an error');
  await workbench.replaceSource(RING);
  await expect(workbench.result).toContainText('II 7');
  await expect.poll(() => workbench.linked()?.language).toBe('graph');
});

test('a loop is chosen from the list, or by a click in the source', async ({ workbench }) => {
  const loop = workbench.picker('Loop');
  await workbench.picker('Example').selectOption('Two loops');
  await expect(loop.getByRole('option')).toHaveText([/^normalise, line 7: II/, /^normalise, line 10: II/]);
  await loop.selectOption({ index: 1 });
  await expect(workbench.region('Reservation table')).toContainText('store b[');
  await workbench.sourceText().getByText('+=').click();
  await expect(loop.locator(':checked')).toContainText('line 7');
  await expect(workbench.region('Reservation table')).not.toContainText('store b[');
});

test('a draft survives an example, an edit of that example, and a new visit', async ({ workbench, page }) => {
  await workbench.replaceSource(RING);
  await workbench.picker('Example').selectOption('Dot product');
  await workbench.button('Back to my draft').click();
  await expect(workbench.result).toContainText('II 7');

  await workbench.picker('Example').selectOption('Delay line');
  await workbench.replaceSource('digraph other { a }');
  await page.goto('about:blank');
  await workbench.open();
  const drafts = workbench.picker('Example').locator('optgroup[label="Your drafts"] option');
  await expect(drafts).toHaveText([/^other/, /^ring/]);
  await workbench.picker('Example').selectOption(await drafts.last().getAttribute('value'));
  await expect(workbench.result).toContainText('II 7');
});
