import { example, expect, linkTo, test } from './workbench';

test('a what-if gives the II that it promised, and its chip takes it back', async ({ workbench, page }) => {
  await workbench.open(linkTo({ source: example('madd.c') }));
  const offer = page.getByRole('button', { name: /third memory unit and a fifth issue slot/ });
  await expect(offer).toContainText('II 1');
  await offer.click();
  await expect(workbench.result).toHaveText(/II 1.*verified/);
  await expect(workbench.picker('Target')).toContainText('third memory unit');
  await page.getByRole('button', { name: /^Take back/ }).click();
  await expect(workbench.result).toContainText('II 2');

  await page.getByRole('button', { name: /restrict were removed/ }).click();
  await expect(workbench.result).toContainText('II 7');
  await workbench.region('Why II = 7').locator('[data-op]').first().click();
  await expect.poll(() => workbench.linked()?.view.selection).toBeDefined();
});

test('an II that is forced too low says why, and leads back', async ({ workbench, page }) => {
  await workbench.open(linkTo({ source: example('madd.c'), options: { unroll: 2 } }));
  await workbench.button('Force a smaller II').click();
  await expect(workbench.region('Why II = 3')).toContainText('below ResMII 3');
  await expect(workbench.result).toHaveText(/^II 3.*II 2 failed/);
  await page.getByRole('button', { name: /automatic/i }).click();
  await expect(workbench.result).not.toContainText('failed');
  await workbench.button('Take back: unrolled × 2').click();
  await expect(workbench.result).toContainText('II 2');
});
