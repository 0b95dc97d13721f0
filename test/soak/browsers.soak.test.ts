import { writeFile } from 'node:fs/promises';
import { beforeAll, describe, expect, inject, test } from 'vitest';
import { HEIGHT, pictureOf, savePicture, WIDTH } from '../support/drivers/pictures.ts';
import { everyFeature } from '../support/every-feature.ts';

// A misty sunrise on a small level, with a live lamp and its shadows, gloss, and someone half faded.
beforeAll(() => {
  const level = JSON.parse(everyFeature().files['levels/test.json']);
  level.views.sunrise = { eye: [9, 12, -10], target: [14, 10.8, -19], time: '06:10' };
  level.entities.push(
    { id: 'torch', position: [13, 12, -13], Light: { color: '#80b0ff', intensity: 10 } },
    { id: 'ghost', position: [10.5, 10, -15], Character: { model: 'wanderer' }, Appearance: { opacity: 0.6 } },
  );
  return writeFile(`${inject('siteFolder')}/assets/levels/test.json`, JSON.stringify(level));
});

async function pictureIn(browser, level, view) {
  const { pixels } = await pictureOf(browser, `${inject('site')}?level=${level}&view=${view}&quality=high`);
  await savePicture(`${view}-${browser}`, pixels);
  return pixels;
}

/** The mean colour of each 8 × 8 block: rasterisers differ in where they sample and how they filter. */
function blocksOf(pixels) {
  const means = new Float32Array((WIDTH / 8) * (HEIGHT / 8) * 3);
  for (let at = 0; at < WIDTH * HEIGHT; at++) {
    const block = (Math.floor(at / WIDTH) >> 3) * (WIDTH / 8) + ((at % WIDTH) >> 3);
    for (let c = 0; c < 3; c++) means[block * 3 + c] += pixels[at * 4 + c] / 64;
  }
  return means;
}

/** How many pixels are far darker than all those round the same place in `reference`. Blocks would hide them. */
function countSpecks(pixels, reference) {
  const around = [-WIDTH, 0, WIDTH].flatMap((row) => [row - 1, row, row + 1]);
  const isSpeck = (green, at) => at % 4 === 1 && around.every((offset) => green < reference[at + offset * 4] - 30);
  return pixels.filter(isSpeck).length;
}

// The face has bricks close behind it, whose mortar is colour under an alpha of 0.
describe.each([
  ['test', 'sunrise'],
  ['valley', 'face'],
  ['valley', 'village'],
  ['valley', 'festival'],
])("the %s level's %s view", (level, view) => {
  let chromium = null;
  test.each(['firefox', 'webkit'])('is the same in %s as in Chromium', async (browser) => {
    chromium ??= await pictureIn('chromium', level, view);
    const other = await pictureIn(browser, level, view);
    const reference = blocksOf(chromium);
    const errors = blocksOf(other)
      .map((mean, i) => Math.abs(mean - reference[i]))
      .sort();
    const mean = errors.reduce((a, b) => a + b) / errors.length;
    const nearlyWorst = errors[Math.floor(errors.length * 0.995)];
    const specks = countSpecks(other, chromium);
    console.log(
      `${view} in ${browser}: blocks differ by ${mean.toFixed(2)} of 255 on average,`,
      `and 99.5% by under ${nearlyWorst.toFixed(1)}; ${specks} specks`,
    );
    expect(new Set(other).size).toBeGreaterThan(200);
    expect(mean).toBeLessThan(2);
    expect(nearlyWorst).toBeLessThan(12);
    expect(specks).toBeLessThan(50);
  });
});

// It takes a target of the canvas's own format.
test.each(['firefox', 'webkit'])('display colours are resolved straight into the canvas in %s', async (browser) => {
  const address = `${inject('site')}?scene=props&count=16`;
  const means = [];
  for (const each of ['chromium', browser]) {
    const blocks = blocksOf((await pictureOf(each, address)).pixels);
    means.push(blocks.reduce((a, b) => a + b) / blocks.length);
  }
  expect(means[0]).toBeGreaterThan(2);
  expect(means[1] / means[0]).toBeCloseTo(1, 1);
});
