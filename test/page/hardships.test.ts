/** What a device or a browser may do to the page. Each time it recovers, or says what is wrong. */
import { expect, test } from 'vitest';
import { drawsOfFrame, everyFeature, framesPass } from '../support/every-feature.ts';
import { drawnPixels, useBuiltSite } from '../support/page.ts';

const open = useBuiltSite();
const PLAY = '?level=test&quality=low';

/** For `before`. Time stands still, so that two pictures can be compared; `loseContext` and `restoreContext` are added. */
function controlContext() {
  const request = requestAnimationFrame;
  window.requestAnimationFrame = (callback) => request(() => callback(0));
  const canvas = () => document.querySelector('#game');
  const next = (type) => new Promise((done) => canvas().addEventListener(type, () => setTimeout(done), { once: true }));
  let extension = null;
  window.loseContext = () => {
    extension = canvas().getContext('webgl2').getExtension('WEBGL_lose_context');
    return Promise.all([next('webglcontextlost'), extension.loseContext()]);
  };
  window.restoreContext = () => Promise.all([next('webglcontextrestored'), extension.restoreContext()]);
}

async function expectRestored(page) {
  await page.getByRole('alert').filter({ hasText: 'reset the graphics' }).waitFor();
  await page.evaluate(() => window.restoreContext());
  await page.locator('#loading-screen').waitFor({ state: 'hidden' });
}

test('a context lost while loading, in play and while editing comes back with the same picture', async () => {
  const loseAtFirstShader = () => {
    const gl = WebGL2RenderingContext.prototype;
    const { compileShader } = gl;
    gl.compileShader = () => {
      gl.compileShader = compileShader;
      window.loseContext();
    };
  };
  const { page, problems, ready } = await open(PLAY, everyFeature({ before: [controlContext, loseAtFirstShader] }));
  await expectRestored(page);
  await ready();
  const before = await page.evaluate(drawnPixels);
  expect(new Set(before).size).toBeGreaterThan(100);

  await page.evaluate(() => window.loseContext());
  const frame = await page.evaluate(() => window.app.time.frame);
  await page.getByRole('alert').waitFor();
  expect(await page.evaluate(() => window.app.time.frame), 'play waits').toBe(frame);
  await expectRestored(page);
  expect(await page.evaluate(drawnPixels)).toEqual(before);

  // editor.soak.test.ts checks that unsaved edits are in the picture afterwards.
  await page.keyboard.press('F2');
  await page.locator('.editor').waitFor({ state: 'attached' });
  await framesPass(page);
  const draws = await page.evaluate(drawsOfFrame);
  await page.evaluate(() => window.loseContext());
  await expectRestored(page);
  expect(await page.evaluate(drawsOfFrame)).toEqual(draws);

  await page.evaluate(async () => {
    const host = window.pageOf(window.app);
    const lose = () => window.loseContext();
    host.reopen({ ...host.scene, plugins: [lose, ...host.scene.plugins] });
  });
  await expectRestored(page);
  await ready();
  expect(problems).toEqual([]);
});

test('with no optional extension, the game draws and the profiler says that it has no GPU times', async () => {
  const before = () => {
    window.asked = new Set();
    WebGL2RenderingContext.prototype.getExtension = (name) => window.asked.add(name) && null;
  };
  const { page, problems, ready } = await open('?level=test&quality=high', everyFeature({ before }));
  await ready();
  expect((await page.evaluate(drawsOfFrame)).length).toBeGreaterThan(6);
  await page.keyboard.press('F3');
  await page.getByText(/unavailable/i).waitFor({ state: 'attached' });
  expect(await page.evaluate(() => [...window.asked])).toEqual(
    expect.arrayContaining(['EXT_disjoint_timer_query_webgl2', 'EXT_texture_filter_anisotropic', 'WEBGL_multi_draw']),
  );
  expect(problems).toEqual([]);
});

function denyStorage() {
  const refuse = () => {
    throw new DOMException('Access is denied', 'SecurityError');
  };
  Object.defineProperty(window, 'localStorage', { get: refuse });
  IDBFactory.prototype.open = refuse;
}

function fillStorage() {
  const refuse = () => {
    throw new DOMException('The quota is used up', 'QuotaExceededError');
  };
  Storage.prototype.setItem = IDBObjectStore.prototype.put = refuse;
}

test.each([
  ['denied', denyStorage],
  ['full', fillStorage],
])('with storage %s, the game runs and the editor says that it cannot keep edits', async (_, before) => {
  const { page, problems, ready } = await open(PLAY, everyFeature({ before, width: 900, height: 500 }));
  await page.addStyleTag({ content: '#game { width: 90px !important; height: 50px !important }' });
  await ready();
  await page.keyboard.press('F2');
  await page.getByRole('tab', { name: 'Sky', exact: true }).dispatchEvent('click');
  await page.getByLabel('Elevation').fill('60', { force: true });
  await page.keyboard.press('Enter');
  await page.getByText('cannot keep your edits').waitFor({ state: 'attached' });
  await page.waitForFunction(() => window.app.level.lighting[0].sun.elevation === 60);
  // Soon after, the editor asks whether the name of the level's own bake is free.
  expect(problems.filter((text) => !text.includes('404'))).toEqual([]);
});

test('a canvas of no size, from the start or later, draws nothing until it has one', async () => {
  const before = () => {
    window.sheet = new CSSStyleSheet();
    window.sheet.replaceSync('#game { display: none !important }');
    document.adoptedStyleSheets = [window.sheet];
  };
  const { page, problems, ready } = await open('?level=test&quality=high', everyFeature({ before }));
  await ready();
  expect(await page.evaluate(() => window.draws)).toEqual([]);
  for (const [size, isDrawn] of [
    ['', true],
    ['height: 0', false],
    ['height: 1px', true],
    ['width: 0', false],
    ['', true],
  ]) {
    await page.evaluate((rule) => window.sheet.replaceSync(`#game { ${rule} !important }`), size);
    await framesPass(page);
    expect((await page.evaluate(drawsOfFrame)).length > 0, size).toBe(isDrawn);
  }
  expect(problems).toEqual([]);
});

test("a level's names stay text in the editor", async () => {
  const name = '<img src=x class=injected>';
  const base = everyFeature().files['levels/test.json'];
  const level = JSON.parse(base.replace(/"(well|meadow|landmark|afternoon|daisy|wanderer|Pasture)"/g, `"${name}"`));
  const options = everyFeature({ level: { ...level, bake: undefined } });
  const { page, problems, ready } = await open(`${PLAY}&edit`, options);
  await ready();
  const shown = await page.evaluate(async () => {
    const seen = [];
    for (const button of document.querySelectorAll('.editor [role=tab], .editor [role=toolbar] button')) {
      button.click();
      await new Promise((resolve) => setTimeout(resolve));
      seen.push([document.body.textContent, document.querySelectorAll('.injected').length]);
    }
    return seen;
  });
  expect(shown.filter(([text]) => text.includes(name)).length).toBeGreaterThan(2);
  expect(shown.filter(([, elements]) => elements > 0)).toEqual([]);
  expect(problems).toEqual([]);
});

test('a feature whose shader the device refuses is named, and play goes on', async () => {
  const refuseSky = () => {
    const gl = WebGL2RenderingContext.prototype;
    const { shaderSource } = gl;
    gl.shaderSource = function (shader, code) {
      shaderSource.call(this, shader, code.includes('u_puffs') ? `${code}#error refused` : code);
    };
  };
  const { page, ready } = await open(PLAY, everyFeature({ before: refuseSky }));
  await ready();
  expect(await page.locator('#problems').innerText()).toMatch(/"sky" is left out of the picture.*sky.frag/);
  await framesPass(page);
});
