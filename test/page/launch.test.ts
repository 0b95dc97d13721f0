import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { SMALL_LEVEL, skipDraws, useBuiltSite } from '../support/page.ts';

const open = useBuiltSite();
const level = (changes) => ({ 'levels/test.json': JSON.stringify({ ...SMALL_LEVEL, ...changes }) });

test('the whole game loads from a sub-folder, and window.ready means that it is drawn', async () => {
  const { page, problems } = await open('?quality=low&eye=62,40,112&target=0,20,0');
  const colors = await page.evaluate(async () => {
    await window.ready;
    const gl = window.app.canvas.getContext('webgl2');
    window.app.step(1 / 60);
    if (gl.getError()) throw new Error('A second frame made a GL error');
    const pixels = new Uint8Array(240 * 160 * 4);
    gl.readPixels(0, 0, 240, 160, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    window.app.dispose();
    return new Set(new Uint32Array(pixels.buffer)).size;
  });
  expect(colors).toBeGreaterThan(5000);
  expect(await page.locator('#loading-screen').isVisible()).toBe(false);
  expect(problems).toEqual([]);
});

test.each([
  ['a missing level', '', { 'levels/test.json': null }, 'levels/test.json: no such file'],
  ['a level that is not JSON', '', { 'levels/test.json': '{"version": 1,' }, /^levels\/test.json: line 1, column 15/],
  ['a mistake in the level', '', level({ grass: { density: '<b>' } }), /^levels\/test.json: grass.density: .*<b>/],
  ['a missing heightmap', '', { ...level({ terrain: { heightmap: 'h.png' } }), 'h.png': null }, 'h.png: no such file'],
  ['a damaged heightmap', '', { ...level({ terrain: { heightmap: 'h.png' } }), 'h.png': 'x' }, 'h.png: not a PNG'],
  ['a missing texture', '', level({ terrain: { layers: [{ name: 'a', albedo: 'a.png' }] } }), 'a.png: no such file'],
  ['an unknown quality', '&quality=best', level(), 'expected low, medium'],
])('%s is named on the page', async (_, query, files, message) => {
  const { page, ready } = await open(`?level=test${query}`, { files });
  await expect(ready()).rejects.toThrow();
  expect(await page.getByRole('alert').innerText()).toMatch(message);
});

test('a browser with no WebGL2 is told so', async () => {
  const before = () => {
    HTMLCanvasElement.prototype.getContext = () => null;
  };
  const { page, ready } = await open('?level=test', { files: level(), before });
  await expect(ready()).rejects.toThrow();
  expect(await page.getByRole('alert').innerText()).toContain('needs WebGL2');
});

test('the first frame of the game needs under 150 KiB of JavaScript and 2.5 MB in all', async () => {
  const before = () => {
    const draw = WebGL2RenderingContext.prototype.drawElementsInstanced;
    window.firstFrame = new Promise((resolve) => {
      WebGL2RenderingContext.prototype.drawElementsInstanced = function (...args) {
        draw.apply(this, args);
        // Held here, so that nothing later is counted.
        window.requestAnimationFrame = () => 0;
        resolve(performance.getEntriesByType('resource').flatMap(({ name }) => (name.startsWith('http') ? name : [])));
      };
    });
  };
  // Without the opening pack, each file is a request that can be counted.
  const replies = { '**/packed/opening-*': { body: '' } };
  const { page } = await open('?quality=low', { before: [skipDraws, before], replies });
  const urls = new Set((await page.evaluate(() => window.firstFrame)).filter((url) => !url.includes('/opening-')));
  const sizes = { script: 0, all: 0 };
  for (const url of urls) {
    const body = new Uint8Array(await (await fetch(url)).arrayBuffer());
    sizes.all += body.length;
    if (url.endsWith('.js')) sizes.script += gzipSync(body).length;
  }
  expect([...urls].join()).toMatch(/ground-worker/);
  expect(sizes.script).toBeLessThan(150 * 1024);
  expect(sizes.all).toBeLessThan(2.5e6);
});
