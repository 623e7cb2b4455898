import { expect, test } from './workbench';

test('a pass shows its effect, links its remarks to the source, and can be switched off', async ({
  workbench,
  page,
}) => {
  await workbench.open();
  await workbench.chapter('Hardware loop').click();
  await workbench.stepUntil(/counter takes over the loop’s test/);
  const panel = workbench.region('Hardware loop');
  const operations = panel.getByRole('table', { name: 'Effect on this loop' }).getByRole('row').last();
  await expect(operations.getByRole('cell')).toHaveText(['8', '5']);
  await panel.getByRole('button', { name: 'line 8' }).click();
  await expect(workbench.region('Source').getByRole('textbox')).toBeFocused();

  await panel.getByRole('switch', { name: 'Run this pass' }).click();
  await expect(workbench.narration).toContainText('switched off');
  await expect(workbench.region('Dependence graph').locator('[data-op]')).toHaveCount(8);
  await expect.poll(() => workbench.linked()?.options).toEqual({ without: ['hardware-loops'] });

  await page.getByRole('button', { name: /idle: switches/ }).click();
  await page.getByRole('switch', { name: 'Hardware loop' }).click();
  await expect(workbench.result).toHaveText(/^II 2.*verified/);
  await expect.poll(() => workbench.linked()?.options).toBeUndefined();
});
