import { example, expect, linkTo, test } from './workbench';

const source = example('madd.c');

test('the table of expanders chooses one, and each result verifies', async ({ workbench, page }) => {
  await workbench.open(linkTo({ source, view: { step: 'registers/expanders' } }));
  const table = page.getByRole('table', { name: 'The expanders compared' });
  for (const name of ['Classic', 'Unrolled kernel', 'Kernel only']) {
    const choice = table.getByRole('button', { name });
    await choice.click();
    await expect(choice).toHaveAttribute('aria-pressed', 'true');
    await expect(workbench.result).toHaveText(/^II 2.*verified/);
    await expect(workbench.result).not.toContainText('not verified');
  }
});

test('a line of assembly selects its operation', async ({ workbench, page }) => {
  await workbench.open(linkTo({ source, target: 'hexagon', view: { step: 'assembly/kernel' } }));
  const listing = page.getByRole('list', { name: 'The kernel, cycle by cycle' });
  await expect(listing).toContainText('sfmpy');
  await listing.locator('[data-op]').first().click();
  await expect.poll(() => workbench.linked()?.view.selection).toBeDefined();
});

test('a run is stepped by the cycle, on values that the user can edit', async ({ workbench, page }) => {
  await workbench.open(linkTo({ source, view: { step: 'run/start' } }));
  const cell = page.getByRole('textbox', { name: 'a[0]', exact: true });
  await cell.focus();
  await cell.fill('77');
  await cell.press('Enter');
  await expect.poll(() => JSON.stringify(workbench.linked()?.view)).toContain('["a[0]","77"]');
  await workbench.button('Next step').click();
  await expect.poll(() => workbench.linked()?.view.step).toBe('run/cycle-0');
  await expect(workbench.region('Pipelined loop')).toContainText('77');
});
