import { example, expect, linkTo, test } from './workbench';

test('edges appear with their reasons, and the critical cycle is traced', async ({ workbench, page }) => {
  await workbench.open(linkTo({ source: example('echo.c'), view: { step: 'graph/operations' } }));
  const graph = workbench.region('Dependence graph');
  await expect(graph.locator('[data-op]')).toHaveCount(4);
  await expect(graph.locator('[data-bundle]')).toHaveCount(0);

  await workbench.stepUntil(/Store, then load/);
  await expect(graph.locator('.focused')).toContainText('lat 1, dist 3');
  const cells = page.getByRole('table', { name: 'The iteration that touches each cell' });
  await expect(cells.locator('[data-meets]')).toHaveText(['a[3]', '0', '3']);
  await cells.getByRole('button', { name: 'load a[i]' }).click();
  await expect(graph.getByRole('button', { name: 'load a[i]' })).toHaveAttribute('aria-pressed', 'true');

  await workbench.stepUntil(/Back to/);
  await expect(graph.locator('.graph-badge')).toHaveText(['7', '2', '4', '6']);
  await workbench.stepUntil(/recurrences allow no II below 3/);
  await expect(page.getByText('3 × 2 < 7: too soon')).toBeVisible();
});
