import { example, expect, linkTo, test } from './workbench';

const opened = (file: string) =>
  linkTo({ source: example(`vectorize/${file}`), target: 'cortex-m55', view: { step: 'vectorize/checks' } });

test('iterations slide into lanes, and the mask ends the last vector', async ({ workbench }) => {
  await workbench.open(opened('crossfade.c'));
  const panel = workbench.region('Vectorize');
  await expect(panel.getByRole('img', { name: 'holds' })).toHaveCount(6);
  await workbench.stepUntil(/8 loads become one: load a\[i:8\]/);
  await expect(panel.locator('[data-role=operation][data-merged=true]')).toHaveCount(1);
  await workbench.stepUntil(/needs only 6 lanes/);
  await expect(panel.locator('[data-role=mask] [data-active=false]')).toHaveText(['22 < 22', '23 < 22']);
});

test('a short dependence keeps a loop scalar', async ({ workbench }) => {
  await workbench.open(opened('echo.c'));
  await expect(workbench.region('Vectorize').getByRole('img', { name: 'fails' })).toHaveCount(1);
  await workbench.stepUntil(/every load x\[i - 2\] would come first/);
});
