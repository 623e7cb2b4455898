import { example, expect, linkTo, test } from './workbench';

const at = (file: string, step: string): string =>
  linkTo({ source: example(`tail-predication/${file}`), target: 'cortex-m55', view: { step } });

test('the lanes follow the number of elements, before and after', async ({ page, workbench }) => {
  await workbench.open(at('offset.c', 'tail-predication/vctp'));
  await workbench.slider('Elements').fill('19');
  await expect(workbench.narration).toContainText('19, 11, 3');
  for (const name of ['Lane mask', 'vctp16'])
    await expect(page.getByRole('table', { name }).getByRole('img').last()).toHaveAccessibleName(
      '3 of 8 lanes on',
    );
  await workbench.stepUntil(/dlstp and letp can do it/);
});

test('a refusal names the check that failed, and shows the harm', async ({ page, workbench }) => {
  await workbench.open(at('spare-trip.ll', 'tail-predication/checks'));
  const failed = page.getByRole('listitem').filter({ has: page.getByRole('img', { name: 'fails' }) });
  await expect(failed).toHaveText('the loop makes 1 trip more than ceil(n / 4)');
  await workbench.stepUntil(/lanes that must stay off/);
});
