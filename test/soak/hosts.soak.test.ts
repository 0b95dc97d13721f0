/** The faults of hosts and networks that take long to show. */
import { expect, test } from 'vitest';
import { drawsOfFrame, framesPass } from '../support/every-feature.ts';
import { FAULTS } from '../support/host.ts';
import { allLoaded, useHostedPage } from '../support/hosted-page.ts';
import { drawnPixels, skipDraws } from '../support/page.ts';

const open = useHostedPage();
const isLater = (path) => /^js\//.test(path) && !/-index-/.test(path);

test('a stalled file, chunk or worker is asked for again, and a slow one is not', async () => {
  const fault = (path, times) =>
    path.endsWith('wanderer.glb')
      ? FAULTS.trickle
      : times === 1 && /well\.glb|-drawing-|ground-worker/.test(path) && FAULTS.stall;
  const { host, ready, list } = await open({ fault });
  await ready();
  const timesOf = (part) => [...host.requests].find(([path]) => path.includes(part))[1];
  expect(['well.glb', '-drawing-', 'ground-worker', 'wanderer.glb'].map(timesOf)).toEqual([2, 2, 2, 1]);
  expect(await list.isVisible()).toBe(false);
});

test('when the opening pack stalls half way, only the files that it has not brought are asked for', async () => {
  const fault = (path) => path.includes('/opening-') && FAULTS.stall;
  const { host, ready, list } = await open({ address: '?quality=low', before: skipDraws, fault });
  await ready();
  const asked = [...host.requests.keys()].join();
  expect(asked).not.toMatch(/levels\/valley|valley-height|meadow-albedo|wanderer/);
  expect(asked).toMatch(/ruin\.glb/);
  expect(await list.isVisible()).toBe(false);
});

test('after Retry, the picture is the one that a good host gives', async () => {
  const before = () => {
    const request = requestAnimationFrame;
    window.requestAnimationFrame = (callback) => request(() => callback(0));
  };
  const good = await open({ before });
  await good.ready();
  const fault = (path) =>
    /\.bin$|-drawing-/.test(path) ? FAULTS.cut : path.endsWith('wanderer.glb') && FAULTS.missing;
  const { page, host, ready, named, press } = await open({ before, fault });
  await expect(ready()).rejects.toThrow();
  for (const name of ['.bin', 'drawing', 'wanderer.glb: no such file']) await named(name);
  host.fault = () => {};
  await press('Retry');
  await allLoaded(page);
  for (const each of [page, good.page]) await framesPass(each);
  const [got, expected] = [await page.evaluate(drawnPixels), await good.page.evaluate(drawnPixels)];
  expect(got.filter((value, i) => Math.abs(value - expected[i]) > 8).length).toBeLessThan(got.length / 100);
});

test('what the first frame needs is named over the loading screen, and comes when the browser is online', async () => {
  const { page, host, ready, named } = await open({ fault: (path) => /height|ground-worker/.test(path) && FAULTS.cut });
  await named('the download failed');
  expect(await page.locator('#loading-screen').isVisible()).toBe(true);
  host.fault = () => {};
  await page.evaluate(() => setInterval(() => dispatchEvent(new Event('online')), 500));
  await ready();
});

test('sounds, and the code that plays them, are brought in by Retry', async () => {
  const { page, host, ready, named, press } = await open({
    fault: (path) => /howler|wind\.ogg/.test(path) && FAULTS.unavailable,
  });
  await ready();
  await page.keyboard.press('Space');
  await named('howler');
  host.fault = (path) => path.endsWith('wind.ogg') && FAULTS.unavailable;
  await press('Retry');
  await named('sounds/wind.ogg: HTTP 503');
  host.fault = () => {};
  await press('Retry');
  await page.waitForFunction(() =>
    window.Howler._howls.some((howl) => howl.playing() && Math.abs(howl.duration() - 9) < 0.11),
  );
});

test('a level that will not download leaves the player where they are, until Retry', async () => {
  const { page, host, ready, named, press } = await open();
  await ready();
  host.offline = true;
  const stays = async () => {
    const { app } = window;
    return [await window.goToLevel(app, 'pasture'), app === window.app, app.time.paused, app.signal.aborted];
  };
  expect(await page.evaluate(stays)).toEqual([undefined, true, false, false]);
  await named('The level "pasture" could not be opened');
  await framesPass(page);
  host.offline = false;
  await press('Retry');
  await page.waitForFunction(() => window.app.options.get('level') === 'pasture');
  await ready();
  await page.waitForFunction(() => getComputedStyle(document.querySelector('#fade')).opacity === '0');
  expect((await page.evaluate(drawsOfFrame)).length).toBeGreaterThan(6);
});

test('the editor opens the level that the player has gone to', async () => {
  const { page, ready, problems } = await open({
    files: { 'levels/cave.json': '{"version":1,"terrain":{"size":[48,48]}}' },
  });
  await ready();
  const edit = async () => {
    await page.keyboard.press('F2');
    await page.locator('.editor').waitFor({ state: 'attached' });
    await framesPass(page);
    await page.evaluate(() => window.ready);
    const seen = await page.evaluate(() => [
      window.app.level.terrain.size[0],
      document.querySelector('.editor').textContent,
    ]);
    await page.keyboard.press('F2');
    await page.locator('.editor').waitFor({ state: 'detached' });
    return seen;
  };
  expect(await edit()).toEqual([512, expect.stringContaining('test')]);
  await page.evaluate(() => window.goToLevel(window.app, 'cave').then(() => {}));
  expect(await edit()).toEqual([48, expect.stringContaining('cave')]);
  expect(problems).toEqual([]);
});

test('settings follow the game to a new folder, and another game there has its own', async () => {
  const { page, host, ready, press } = await open();
  async function openSettings() {
    await ready();
    await page.keyboard.press('Escape');
    await press('Settings');
    return page.getByLabel('Field of view');
  }
  await (await openSettings()).fill('77', { force: true });
  host.folder = '/html/2002/';
  await page.goto(`${host.url}?level=test&quality=low`);
  expect(await (await openSettings()).inputValue()).toBe('77');
  host.editPage = (html) => html.replace(/(name="highmeadow:id" content=")/, '$1another-');
  await page.reload();
  expect(await (await openSettings()).inputValue()).toBe('55');
});

test('a host that forbids blobs still gets its code run', async () => {
  const headers = { 'content-security-policy': "script-src 'self' 'unsafe-inline' 'unsafe-eval'" };
  const { host, ready } = await open({ headers });
  await ready();
  expect([...host.requests].some(([path, times]) => isLater(path) && times > 1)).toBe(true);
});

test('a script that never arrives is named after a few reloads', async () => {
  const { page, host, press } = await open({ fault: (path) => /-index-.*js/.test(path) && FAULTS.unavailable });
  await page.getByText('could not be downloaded').waitFor();
  expect(host.requests.get('index.html')).toBe(4);
  host.fault = () => {};
  await press('Retry');
  await allLoaded(page);
});

test('the next level has sound and the mouse with no further click', async () => {
  const { page, ready } = await open();
  await ready();
  await page.mouse.click(48, 40);
  await page.waitForFunction(() => document.pointerLockElement && window.Howler?._howls.some((howl) => howl.playing()));
  await page.evaluate(() => window.goToLevel(window.app, 'test').then(() => {}));
  await page.waitForFunction(() => window.Howler._howls.some((howl) => howl.playing()));
  expect(await page.evaluate(() => [document.pointerLockElement?.id, window.app.time.paused])).toEqual(['game', false]);
});
