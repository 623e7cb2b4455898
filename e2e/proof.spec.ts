import { example, expect, linkTo, test } from './workbench';

test('the search behind a result proves its II, or offers a smaller one', async ({ workbench }) => {
  await workbench.open(linkTo({ source: example('above-the-bound.dot') }));
  await expect(workbench.result).toHaveText(/^II 7\D.*, optimal/);
  await workbench.picker('Example').selectOption('The heuristic misses');
  await expect(workbench.result).toHaveText(/^II 8\D.*not optimal/);
  await workbench.button('Use II 7').click();
  await expect(workbench.result).toHaveText(/^II 7\D.*, optimal.*verified/);
  await expect(workbench.picker('Scheduler')).toHaveValue('exact');
});

test('a search that is cancelled or out of budget claims nothing', async ({ workbench, page }) => {
  // The worker's script never arrives, so the search stays running for as long as the test needs.
  await page.route(/prover\.worker/, () => undefined);
  await workbench.open(linkTo({ source: example('above-the-bound.dot'), options: { effort: 1 } }));
  await workbench.button('Cancel the exact search').click();
  await expect(workbench.result).toContainText('lower bound 6');
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await workbench.button('Search again').click();
  await expect(workbench.result).toContainText('lower bound 6 unproved');
});

test('a pinned result stays beside the next, in its link too', async ({ workbench, page }) => {
  await workbench.open();
  await workbench.button('Pin this result, to compare it with another').click();
  await workbench.picker('Target').selectOption('scalar');
  await expect(workbench.narration).toContainText('The pinned one takes fewer cycles');
  await expect.poll(() => workbench.linked()).toMatchObject({ target: 'scalar', view: { pinned: {} } });
  await page.reload();
  await expect(page.getByRole('group', { name: 'Pinned' })).toContainText('Teaching VLIW');
  await workbench.button('Swap').click();
  await expect(workbench.narration).toContainText('The current one takes fewer cycles');
  await workbench.button('Unpin').click();
  await expect(workbench.chapter('Compare')).toHaveCount(0);
});
