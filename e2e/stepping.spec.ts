import { expect, test } from './workbench';

test.beforeEach(({ workbench }) => workbench.open());

test('steps through all four moves, and back', async ({ workbench }) => {
  await workbench.stepUntil(/^Move 1 of 4/);
  await expect(workbench.tab('Blocks')).toHaveAttribute('aria-selected', 'true');
  for (const move of [2, 3, 4]) {
    await workbench.button('Next step').click();
    await expect(workbench.narration).toHaveText(new RegExp(`^Move ${move} of 4`));
  }
  for (const move of [3, 2, 1]) {
    await workbench.button('Previous step').click();
    await expect(workbench.narration).toHaveText(new RegExp(`^Move ${move} of 4`));
  }
});

test('whole stages make three moves of the four hops', async ({ workbench, page }) => {
  await workbench.stepUntil(/^Move 2 of 4/);
  await page.getByRole('radio', { name: 'Whole stages' }).click();
  await expect(workbench.narration).toHaveText(/^Move 2 of 3/);
});

test('the arrow keys cross every chapter, but not while typing', async ({ workbench, page }) => {
  await workbench.chapter('Source').click();
  await expect(workbench.button('Previous step')).toBeDisabled();
  await workbench.sourceText().click();
  await page.keyboard.press('ArrowRight');
  await expect(workbench.chapter('Source')).toHaveAttribute('aria-current', 'step');
  await workbench.slider('Step').focus();
  for (let step = 0; step < 200; step++) await page.keyboard.press('ArrowRight');
  await expect(workbench.chapter('Run')).toHaveAttribute('aria-current', 'step');
  await expect(workbench.button('Next step')).toBeDisabled();
});

test('space plays and pauses, and the slider scrubs', async ({ workbench, page }) => {
  const slider = workbench.slider('Step');
  await workbench.picker('Speed').selectOption('4');
  await slider.focus();
  await page.keyboard.press('Space');
  await expect.poll(async () => Number(await slider.getAttribute('aria-valuenow'))).toBeGreaterThan(3);
  await page.keyboard.press('Space');
  await expect(workbench.button('Play')).toBeVisible();
  await slider.getByText('move stages').click();
  await expect(workbench.narration).toHaveText(/^Move 2 of 4/);
});

test('a chosen tab stays until it is let go', async ({ workbench }) => {
  await workbench.tab('Code').click();
  await workbench.stepUntil(/^Move 1/);
  await expect(workbench.tab('Code')).toHaveAttribute('aria-selected', 'true');
  await workbench.button('Stay on this tab').click();
  await expect(workbench.tab('Blocks')).toHaveAttribute('aria-selected', 'true');
});

test('one selection is shared by every view', async ({ workbench }) => {
  const selectedIn = (region: string) =>
    workbench.region(region).locator('[data-op][aria-pressed="true"]').first();
  await workbench.region('Dependence graph').locator('[data-op]', { hasText: 'store c[i]' }).click();
  await expect(selectedIn('Reservation table')).toContainText('store c[i]');
  await expect(workbench.region('Source').locator('.source-selected').first()).toBeVisible();

  await workbench.sourceText().locator('.view-line', { hasText: 'c[i] =' }).getByText('*').click();
  await workbench.chapter('Graph').click();
  for (const region of ['Dependence graph', 'Operations and dependences'])
    await expect(selectedIn(region)).toContainText('a[i] * b[i]');
});
