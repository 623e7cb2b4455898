import { AxeBuilder } from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { example, expect, linkTo, test, type Workbench } from './workbench';

test.use({ viewport: { width: 1280, height: 720 }, contextOptions: { reducedMotion: 'reduce' } });

const AT_FIRST_MOVE = linkTo({ source: example('madd.c'), view: { step: 'peel/hop-s2-a0-to2' } });

const violations = async (page: Page) =>
  (await new AxeBuilder({ page }).setLegacyMode().analyze()).violations;

async function present(workbench: Workbench): Promise<void> {
  await workbench.page.keyboard.press('p');
  await expect(workbench.button('Stop presenting')).toBeVisible();
}

test('a clicker gives a talk: one large view, steps, a blank screen, Escape and F5', async ({
  workbench,
  page,
}) => {
  await workbench.open(AT_FIRST_MOVE);
  const label = workbench.region('Peeling').getByText('Prolog 0').first();
  const small = await label.boundingBox();
  await present(workbench);
  await expect(page.getByRole('region')).toHaveCount(1);
  await expect(workbench.result).toContainText('II 2');
  await expect
    .poll(async () => (await label.boundingBox())?.height)
    .toBeGreaterThan(1.3 * Number(small?.height));
  expect(await violations(page)).toEqual([]);

  // A select would take these keys for itself.
  await workbench.picker('Chapter').focus();
  for (const [index, key] of ['PageDown', 'ArrowRight', 'ArrowDown'].entries()) {
    await page.keyboard.press(key);
    await expect(workbench.narration).toContainText(`Move ${index + 2} of 4`);
  }
  for (const key of ['PageUp', 'ArrowLeft', 'ArrowUp']) await page.keyboard.press(key);
  await expect(workbench.narration).toContainText('Move 1 of 4');

  const blank = workbench.button('Show the screen again');
  await page.keyboard.press('.');
  await expect(blank).toBeVisible();
  await page.keyboard.press('PageDown');
  await expect(blank).toBeHidden();
  await expect(workbench.narration).toContainText('Move 1 of 4');

  await page.keyboard.press('Shift+F5');
  await page.keyboard.press('Escape');
  await expect(workbench.region('Source')).toBeVisible();
  await expect(workbench.region('Peeling')).toBeFocused();
  await page.keyboard.press('F5');
  await expect(workbench.button('Stop presenting')).toBeVisible();
  await expect(workbench.narration).toContainText('Move 1 of 4');
});

test('the view follows the action, unless one is chosen', async ({ workbench, page }) => {
  await workbench.open(
    linkTo({ source: example('madd.c'), view: { step: 'schedule/fold-0', presenting: true } }),
  );
  await expect(workbench.region('Reservation table')).toBeVisible();
  await page.keyboard.press('3');
  await page.keyboard.press(']');
  await expect(workbench.picker('Chapter')).toHaveValue(/^registers\//);
  await expect(workbench.region('Dependence graph')).toBeVisible();
  await page.keyboard.press('a');
  await expect(workbench.region('Registers')).toBeVisible();
});

test('a press too many, into the next lesson, can be taken back', async ({ workbench, page }) => {
  await workbench.open('./#lesson/overlap/end');
  const lesson = workbench.region('Lesson');
  await expect(lesson).toContainText('Lesson 1');
  await page.keyboard.press('p');
  await expect(page.getByRole('combobox', { name: 'View' })).toBeVisible();
  await page.keyboard.press('PageDown');
  await expect(lesson).not.toContainText('Lesson 1');
  await page.keyboard.press('PageUp');
  await expect(lesson).toContainText('Lesson 1');
  await page.keyboard.press('PageDown');
  await expect(lesson).not.toContainText('Lesson 1');
});

test('in a lesson, the clicker reveals each answer and then goes on', async ({ workbench, page }) => {
  await workbench.open('./#lesson/overlap');
  const lesson = workbench.region('Lesson');
  const title = lesson.getByRole('heading', { level: 3 });
  await expect(title).toBeVisible();
  await present(workbench);
  const next = async () => {
    const before = await title.innerText();
    await page.keyboard.press('PageDown');
    await expect(title).not.toHaveText(before);
    await expect(lesson.locator('[aria-busy="true"]')).toHaveCount(0);
  };
  while (!(await workbench.button('Show me').isVisible())) await next();
  const asked = await title.innerText();
  await page.keyboard.press('PageDown');
  await expect(page.getByRole('status', { name: 'Verdict' })).toContainText('The answer');
  await expect(title).toHaveText(asked);
  await expect(page.getByText('Laying out')).toHaveCount(0);
  expect(await violations(page)).toEqual([]);
  await next();
  await page.keyboard.press('Escape');
  await expect(workbench.button('Share')).toBeVisible();
  await expect(lesson).toBeVisible();
});

test('the workbench goes by keyboard, and single keys can be switched off', async ({ workbench, page }) => {
  await workbench.open(AT_FIRST_MOVE);
  await page.keyboard.press('Tab');
  await expect(page.getByRole('link', { name: 'Skip to the steps' })).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(workbench.region('Peeling')).toBeFocused();
  await page.keyboard.press('Home');
  await expect(workbench.slider('Step')).toHaveAttribute('aria-valuenow', '1');
  await page.keyboard.press('4');
  await page.keyboard.press('m');
  await expect(workbench.region('Reservation table')).toBeFocused();
  await expect(workbench.region('Peeling')).toBeHidden();
  await page.keyboard.press('m');

  const saved = page.waitForEvent('download');
  await page.keyboard.press('ControlOrMeta+s');
  expect(await (await saved).failure()).toBeNull();

  await page.keyboard.press('?');
  const sheet = page.getByRole('dialog', { name: 'Keyboard shortcuts' });
  await expect(sheet).toContainText('Leave the editor');
  expect(await violations(page)).toEqual([]);
  await sheet.getByRole('switch', { name: 'Single-key shortcuts' }).press('Space');
  await page.keyboard.press('Escape');
  await expect(sheet).toBeHidden();
  await page.keyboard.press('p');
  await page.keyboard.press('ArrowRight');
  await expect(workbench.slider('Step')).toHaveAttribute('aria-valuenow', '2');
  await expect(workbench.button('Share')).toBeVisible();
});

test('typing fires no shortcut', async ({ workbench, page }) => {
  await workbench.open(AT_FIRST_MOVE);
  await workbench.sourceText().click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('//pelm3?');
  await expect(workbench.sourceText()).toContainText('//pelm3?');
  await expect(page.getByRole('dialog')).toHaveCount(0);
});
