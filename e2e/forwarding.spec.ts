import { example, expect, linkTo, test } from './workbench';

const opened = (file: string): string =>
  linkTo({ source: example(`forward-op-tree/${file}`), view: { step: 'forward-op-tree/statements' } });

test('a tree travels to its reader, and the sweep takes the original', async ({ workbench, page }) => {
  await workbench.open(opened('late-reader.c'));
  const copy = page.getByRole('img', { name: 'load a[i], copy' });
  await expect(page.getByRole('group', { name: 'Statement A, region' })).toBeVisible();
  await expect(copy).toHaveCount(0);
  await workbench.stepUntil(/^The sweep removes 3 instructions/);
  await expect(copy).toBeVisible();
  await expect(page.getByRole('img', { name: 'load a[i], removed' })).toBeVisible();
});

test('a write forbids a load, and forwarding it anyway is caught', async ({ workbench, page }) => {
  await workbench.open(opened('overwritten.c'));
  await workbench.stepUntil(/^The load of a\[i\] cannot be forwarded/);
  await expect(page.getByText('may change a[i]', { exact: true })).toBeVisible();
  await page.getByRole('switch', { name: /^Forward the load anyway/ }).click();
  await expect(workbench.narration).toContainText('is forwarded past “a[i] = 0”');
  await expect(workbench.result).toContainText('verification failed');
});
