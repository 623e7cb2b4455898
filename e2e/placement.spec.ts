import { example, expect, linkTo, test } from './workbench';

test('an operation bounces off a full row, and steps back again', async ({ workbench }) => {
  await workbench.open(linkTo({ source: example('madd.c'), view: { step: 'schedule/ii2-begin' } }));
  const store = workbench.region('Schedule').getByRole('button', { name: /^store c\[i\]/ });
  const table = workbench.region('Reservation table');
  await expect(table).toContainText('0 of 5 operations placed');

  await workbench.stepUntil(/takes cycle 7/);
  await expect(workbench.narration).toContainText('memory is held by “load a[i]” and “load b[i]”');
  await expect(store).toHaveAccessibleName('store c[i], cycle 7');
  await expect(table.getByRole('button', { name: /^load a/ })).toHaveAttribute('data-part', 'in-the-way');

  await workbench.button('Previous step').click();
  await expect(store).toHaveAccessibleName('store c[i], not placed');
  await expect(table).toContainText('4 of 5 operations placed');
});
