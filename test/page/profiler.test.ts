import { expect, test } from 'vitest';
import { skipDraws, useBuiltSite } from '../support/page.ts';

const open = useBuiltSite();

test('on a phone the overlay starts folded, times frames that are run in bursts, and closes by touch', async () => {
  const { page, problems, ready } = await open('?scene=props&count=1&profiler', {
    before: skipDraws,
    width: 360,
    height: 640,
  });
  await ready();
  // As an outside clock does: 16 frames for each timestamp, here 80 ms apart.
  await page.evaluate(() => {
    window.requestAnimationFrame = () => 0;
    WebGL2RenderingContext.prototype.clear = () => {};
    let now = document.timeline.currentTime;
    Object.defineProperty(document.timeline, 'currentTime', { get: () => now });
    for (let frame = 0; frame < 200; frame++) {
      if (frame % 16 === 0) now += 80;
      window.app.step(1 / 60);
    }
  });
  const overlay = page.getByLabel('Profiler');
  expect(await overlay.innerText()).toMatch(/^frame\s+5\.00\s/m);
  expect((await overlay.boundingBox()).height).toBeLessThan(360);
  await page.getByText('CPU by system').dispatchEvent('click');
  expect(await overlay.innerText()).toMatch(/CPU by system\s+mean ms\s+\w/);
  await overlay.getByLabel('Close').dispatchEvent('click');
  expect([await overlay.count(), await page.evaluate('app.profile.readers'), problems]).toEqual([0, 0, []]);
});
