import { expect, linkTo, test, Workbench } from './workbench';

const SEARCH = `
int search(int n, int key, const int *restrict a, const float *restrict x, float *restrict y) {
  for (int i = 0; i < n; i++) {
    y[i] = x[i] * x[i] * x[i] + 1;
    if (a[i] == key) return i;
  }
  return -1;
}`;

test('a picked exit is lit in Blocks, told in the Timeline, and kept in the link', async ({
  workbench,
  page,
  browser,
}) => {
  await workbench.open(linkTo({ source: SEARCH, view: { step: 'peel/link-short-trips' } }));
  const panel = workbench.region('Peeling');
  const lit = panel.locator('.peel-block[data-lit] .peel-block-name text');
  const iteration = panel.getByRole('spinbutton', { name: 'in iteration' });

  await workbench.stepUntil(/^Side epilog 1 finishes/);
  await expect(lit.filter({ hasText: 'Side epilog 1' })).toBeVisible();
  await workbench.stepUntil(/^The finish block/);
  await workbench.button('Finish: instructions').click();
  await expect(panel.getByRole('group', { name: 'Instructions of Finish' })).toContainText('phi');
  await workbench.button('Finish: instructions').click();

  await workbench.picker('Way out').selectOption({ label: 'exit if a[i] == key' });
  await iteration.fill('0');
  await expect(lit.filter({ hasText: /Side epilog|Kernel|Epilog/ })).toHaveCount(0);
  await iteration.fill('3');
  await expect(lit.filter({ hasText: /Side epilog|Kernel|Finish/ })).toHaveCount(3);
  await expect(lit.filter({ hasText: /^Epilog/ })).toHaveCount(0);

  await workbench.tab('Timeline').click();
  const words = [/^finished before the exit/, /^finished by the side epilog/, /^cut short/];
  await expect(panel.locator('.peel-outcome')).toContainText(words);
  const moment = await panel.getByText(/^exit in cycle \d+$/).textContent();
  await expect.poll(() => workbench.linked()?.view).toMatchObject({ exitIteration: 3, tab: 'timeline' });

  const context = await browser.newContext();
  const other = new Workbench(await context.newPage());
  await other.open(page.url());
  await expect(other.page.getByRole('spinbutton', { name: 'in iteration' })).toHaveValue('3');
  await expect(other.page.getByText(/^exit in cycle/)).toHaveText(String(moment));
  await context.close();
});

test('a loop without a count is drawn leaving by its exit', async ({ workbench, page }) => {
  await workbench.open(linkTo({ source: SEARCH.replace('i < n', '') }));
  await expect(workbench.narration).toContainText('only a side exit ends it');
  await expect(workbench.picker('Way out').getByRole('option')).toHaveText([/^exit if/]);
  await expect(page.locator('.peel-outcome', { hasText: 'cut short' })).toBeVisible();
});
