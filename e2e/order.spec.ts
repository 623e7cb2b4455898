import { expect, linkTo, test } from './workbench';

const source = 'digraph { a [op=load]; m [op=fmul]; s [op=store]; a -> m -> s }';

test('the user gives the order by key, by drag and by button', async ({ page }) => {
  await page.goto(linkTo({ source, view: { step: 'order/order' } }));
  const chips = page.getByRole('list', { name: 'Order of the operations' }).getByRole('button');
  await expect(chips).toHaveText(['s', 'm', 'a']);
  await chips.first().focus();
  await page.keyboard.press('Shift+ArrowRight');
  await expect(page.getByText('Your order places “m” first').first()).toBeVisible();
  await page.keyboard.press('Shift+ArrowRight');
  await expect(chips).toHaveText(['m', 'a', 's']);
  await chips.last().dragTo(chips.first());
  await expect(chips).toHaveText(['s', 'm', 'a']);
  await page.getByRole('button', { name: 'Source order' }).click();
  await expect(chips).toHaveText(['a', 'm', 's']);
  await page.getByRole('button', { name: 'Scheduler’s own' }).click();
  await expect(chips).toHaveText(['s', 'm', 'a']);
});
