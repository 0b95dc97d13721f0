import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { parseResult } from '../../src/core/bench/result.ts';
import { resultOf } from '../support/bench.ts';
import { SMALL_LEVEL, useBuiltSite } from '../support/page.ts';

const open = useBuiltSite();
const files = { 'levels/test.json': JSON.stringify(SMALL_LEVEL) };
const SHORT = '&short&level=test&quality=low&size=64x36';
const jsonFile = (name, value) => ({ name, mimeType: 'application/json', buffer: Buffer.from(JSON.stringify(value)) });

async function saved(page, label) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByText(label).click()]);
  return readFile(await download.path());
}

/** Notes a hash of every frame's pixels, and resizes the window in the first. */
function watchFrames() {
  const { flush } = WebGL2RenderingContext.prototype;
  window.hashes = [];
  WebGL2RenderingContext.prototype.flush = function () {
    const pixels = new Uint8Array(64 * 36 * 4);
    this.readPixels(0, 0, 64, 36, this.RGBA, this.UNSIGNED_BYTE, pixels);
    if (window.hashes.push(pixels.reduce((hash, byte) => (hash * 31 + byte) | 0, 0)) === 1)
      dispatchEvent(new Event('resize'));
    flush.call(this);
  };
}

test('two runs draw the same frames, and the page reports and saves them on a phone', async () => {
  const runs = [];
  for (const width of [700, 360]) {
    const { page, problems } = await open(`?bench&scenes=route${SHORT}`, {
      files,
      before: watchFrames,
      width,
      height: 640,
    });
    const result = await page.evaluate(() => window.benchmark);
    runs.push({ page, problems, result, hashes: await page.evaluate(() => window.hashes) });
  }
  const { page, problems, result, hashes } = runs[1];
  expect(hashes).toEqual(runs[0].hashes);
  expect(new Set(hashes).size).toBeGreaterThan(5);
  expect(result.settings).toMatchObject({ size: '64x36', quality: 'low', level: 'test' });
  expect(await page.locator('.bench-warning').innerText()).toMatch(/resized/);
  expect(parseResult(await saved(page, 'Save JSON'))).toEqual(result);
  expect(`${await saved(page, 'as CSV')}`.trim().split('\r\n')).toHaveLength(result.scenes[0].frames.cpu.length + 1);
  expect(await page.locator('main').evaluate((main) => main.scrollWidth)).toBeLessThanOrEqual(360);
  expect(problems).toEqual([]);
});

test('the stress mode tries characters, blades and props', async () => {
  const { page, problems } = await open(`?bench=stress${SHORT}`);
  const { stress } = await page.evaluate(() => window.benchmark);
  expect(stress.map(({ name, ms }) => [name, ms > 0])).toEqual([
    ['characters', true],
    ['blades', true],
    ['props', true],
  ]);
  expect(problems).toEqual([]);
});

test('saved results are compared, and their words stay text', async () => {
  const { page } = await open('?bench=compare');
  const name = '<b>bold</b>';
  const later = { ...resultOf({ name, rounds: [10] }), date: '2021' };
  await page.locator('input').setInputFiles([jsonFile('b.json', later), jsonFile('a.json', resultOf({ name }))]);
  expect(await page.locator('tr').last().innerText()).toMatch(/^<b>bold<\/b>\s+5.00\s+10.00\s+\+100.0%.*slower$/s);
  await page.locator('input').setInputFiles(jsonFile('level.json', SMALL_LEVEL));
  await page.getByText('level.json: This is not a result of the benchmark').waitFor();
});

test('a level that fails to load is named on the page, and rejects window.benchmark', async () => {
  const { page } = await open(`?bench${SHORT}`, { files: { 'levels/test.json': null } });
  await expect(page.evaluate(() => window.benchmark)).rejects.toThrow('levels/test.json');
  expect(await page.getByRole('alert').innerText()).toContain('levels/test.json');
});
