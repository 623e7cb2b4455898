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

test('a large graph has text in every node in view, wherever it is moved', async ({ workbench, page }) => {
  const chain = Array.from({ length: 120 }, (_, k) => `n${k}`);
  await workbench.open(linkTo({ source: `digraph chain { ${chain.join(' -> ')}; }` }));
  const graph = workbench.region('Dependence graph');
  const nodes = graph.locator('.graph-node');
  const blankInView = () =>
    graph.locator('.zoomable').evaluate((frame) => {
      const { left, right, top, bottom } = frame.getBoundingClientRect();
      return [...frame.querySelectorAll('.graph-node:not(:has(text))')]
        .map((node) => node.getBoundingClientRect())
        .filter((box) => box.right > left && box.left < right && box.bottom > top && box.top < bottom).length;
    });
  await expect(nodes).toHaveCount(120);
  await expect(nodes.first()).toContainText('n0');
  await expect(nodes.last()).toHaveText('');
  await expect(nodes.last()).toHaveAccessibleName(/n119/);

  await nodes.first().focus();
  for (let pan = 0; pan < 12; pan++) {
    for (const key of ['Shift+ArrowDown', 'Shift+ArrowRight']) await page.keyboard.press(key);
    expect(await blankInView()).toBe(0);
  }
  await nodes.last().focus();
  await expect(nodes.last()).toContainText('n119');
  await graph.getByRole('button', { name: 'Reset the view' }).click();
  await graph.getByRole('button', { name: 'Show all' }).click();
  await expect(graph.locator('.graph-node-text')).toHaveText(chain);
  await expect(graph.locator('.plain .graph-arrow')).toHaveCount(119);
});

test('a large graph opens at its critical cycle', async ({ workbench, page }) => {
  const chain = Array.from({ length: 40 }, (_, index) => `n${index}`).join(' -> ');
  const source = `digraph { ${chain} -> far -> away [latency=30]; away -> far [latency=30, distance=1] }`;
  await workbench.open(linkTo({ source }));
  for (const op of ['far', 'away'])
    await expect(page.locator(`.graph-view [data-op="${op}"]`)).toBeInViewport();
  await expect(page.locator('.graph-view [data-op="n0"]')).not.toBeInViewport();
});
