import { expect, test } from 'vitest';
import { DAMAGE, expectNamed, expectRecovery, fetchedFiles } from '../support/damage.ts';
import { everyFeature } from '../support/every-feature.ts';
import { useBuiltSite } from '../support/page.ts';

const open = useBuiltSite();

test.each(Object.keys(DAMAGE))('each file of a level is named when it is %s', async (damage) => {
  const { page, ready } = await open('?level=test&quality=low', everyFeature());
  await ready();
  const files = (await fetchedFiles(page)).filter((path) => path !== 'levels/test.json');
  expect(files.length).toBeGreaterThan(10);
  for (const path of files) await expectNamed(page, path, damage);
  await expectRecovery(page);
});
