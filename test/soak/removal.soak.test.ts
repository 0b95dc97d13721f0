import { expect, test } from 'vitest';
import { everyFeature, framesPass } from '../support/every-feature.ts';
import { drawnPixels, useBuiltSite } from '../support/page.ts';

const open = useBuiltSite();

function reopenWithout(index) {
  const host = window.pageOf(window.app);
  return host.reopen({ ...host.scene, plugins: host.scene.plugins.toSpliced(index, 1) });
}

test('without any one line of the plugin list, the rest runs and draws', async () => {
  const { page, problems, ready } = await open('?level=test&quality=high', everyFeature());
  await ready();
  const count = await page.evaluate(() => window.pageOf(window.app).scene.plugins.length);
  for (let index = 0; index < count; index++) {
    await page.evaluate(reopenWithout, index);
    for (const key of ['Space', 'KeyV', 'KeyV']) await page.keyboard.press(key);
    await framesPass(page);
    const pixels = await page.evaluate(drawnPixels);
    expect.soft(new Set(pixels).size, `colours without plugin ${index + 1}`).toBeGreaterThan(20);
    expect.soft(problems.splice(0), `problems without plugin ${index + 1}`).toEqual([]);
  }
});
