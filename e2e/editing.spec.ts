import { readFileSync } from 'node:fs';
import { expect, RING, test } from './workbench';

const example = (file: string) => readFileSync(new URL(`../src/examples/${file}`, import.meta.url), 'utf8');

test.beforeEach(({ workbench }) => workbench.open());

test('results follow typing, in either language', async ({ workbench }) => {
  await workbench.replaceSource(RING);
  await expect(workbench.result).toContainText('II 7');
  await expect(workbench.region('Dependence graph').locator('[data-op="second"]')).toBeVisible();
  await workbench.replaceSource(example('dot.ll').replaceAll('%a,', '%weights,'));
  await expect(workbench.result).toHaveText(/II 2.*verified/);
  await expect(workbench.region('Reservation table')).toContainText('weights[i]');
});

test('an error is placed, the last result stays dimmed, and mending it recovers', async ({
  workbench,
  page,
}) => {
  await workbench.replaceSource(example('madd.ll').replace('float %k, %mul', 'float %k, %mu'));
  const diagnostic = page.getByRole('log', { name: 'Diagnostics' }).getByRole('button');
  await expect(diagnostic).toHaveText(/^28:25 .*%mu/);
  await expect(page.locator('.squiggly-error')).toBeVisible();
  await expect(workbench.result).toHaveText(/error.*II 2/);
  await expect(workbench.region('Reservation table').locator('.panel-body')).toHaveCSS('opacity', '0.5');

  await diagnostic.click();
  await page.keyboard.press('End');
  await page.keyboard.insertText('l');
  await expect(workbench.result).toHaveText(/^II 2.*verified/);
  await expect(diagnostic).toHaveCount(0);
  await expect(page.locator('.squiggly-error')).toHaveCount(0);
});

test('a declined loop shows its reason and its culprit; no loop says what to paste', async ({
  workbench,
  page,
}) => {
  await workbench.replaceSource(
    `declare void @log()\n${example('madd.ll').replace('  %mul =', '  call void @log()\n  %mul =')}`,
  );
  await expect(workbench.result).toContainText('declined');
  await expect(workbench.region('Declined')).toContainText('line 28: call void @log()');
  await workbench.replaceSource('define void @f() { ret void }');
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

test('each loop of a function can be chosen', async ({ workbench }) => {
  await workbench.picker('Example').selectOption('Two loops');
  await workbench.picker('Loop').selectOption({ index: 1 });
  await expect(workbench.region('Reservation table')).toContainText('store b[');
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
  const drafts = workbench.picker('Example').locator('optgroup option');
  await expect(drafts).toHaveText([/^other/, /^ring/]);
  await workbench.picker('Example').selectOption(await drafts.last().getAttribute('value'));
  await expect(workbench.result).toContainText('II 7');
});
