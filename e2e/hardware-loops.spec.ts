import { example, expect, linkTo, test } from './workbench';

test('the latch rule can be met, avoided and broken from the picture', async ({ workbench, page }) => {
  const source = example('hardware-loops/latch-rule.c');
  await workbench.open(linkTo({ source, options: { rotate: false, hardwareLoops: 'register' } }));
  await page
    .getByRole('navigation', { name: 'Passes' })
    .getByRole('button', { name: /^Hardware loop/ })
    .click();
  const panel = workbench.region('Hardware loop');
  await expect(panel.getByRole('img', { name: /^no: for.cond is no latch/ })).toBeVisible();
  await workbench.stepUntil(/The latch rule/);
  await expect(panel.getByText('no such edge')).toBeVisible();

  await panel.getByRole('radio', { name: 'Implicit' }).click();
  await expect(workbench.narration).toContainText('can be decremented in for.cond');
  await panel.getByRole('radio', { name: 'Register' }).click();
  await panel.getByRole('switch', { name: 'Rotate the loop' }).click();
  await expect(panel.getByText('back edge: carries next')).toBeVisible();

  await panel.getByRole('switch', { name: 'Rotate the loop' }).click();
  await panel.getByRole('switch', { name: /Ignore the latch rule/ }).click();
  await expect(workbench.narration).toContainText('and there is none');
  await workbench.stepUntil(/catches the damage/);
});
