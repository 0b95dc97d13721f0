import { expect, test } from 'vitest';
import { seededRandom } from '../../../src/math/random.ts';
import { areaOf, fitOutline, fitQuad } from '../../../systems/impostors/survey.ts';
import { NO_PAGE, PAGE, Pages } from '../../../systems/scatter/drawing/pages.ts';

function widthAt({ heights, widths }, y) {
  const i = heights.findIndex((height, k) => height <= y && y < heights[k + 1]);
  return i < 0 ? 0 : widths[i] + ((widths[i + 1] - widths[i]) * (y - heights[i])) / (heights[i + 1] - heights[i]);
}

test('an outline holds every row of any shape', () => {
  const random = seededRandom(5);
  for (let trial = 0; trial < 100; trial++) {
    const share = random();
    const profile = Float32Array.from({ length: 32 }, () => (random() < share ? random() : 0));
    const outside = [fitOutline(profile), ...fitQuad(profile, profile)].flatMap((outline) =>
      [...profile].filter((width, row) =>
        [0.001, 0.999].some((up) => widthAt(outline, (row + up) / 16 - 1) < width - 1e-5),
      ),
    );
    expect(outside).toEqual([]);
  }
});

test("a conifer's outline is hardly larger than it is", () => {
  const profile = Float32Array.from({ length: 64 }, (_, row) => (row < 16 ? 0.03 : (0.4 * (64 - row)) / 48));
  const area = profile.reduce((sum, width) => sum + width / 16, 0);
  const [fine, [coarse]] = [fitOutline(profile), fitQuad(profile, profile)];
  expect(areaOf(fine)).toBeLessThan(area * 1.3);
  expect(areaOf(coarse)).toBeLessThan(area * 2);
});

test('pages are never lent twice, are used again, and run out whole', () => {
  const [random, pages, held] = [seededRandom(1), new Pages(40), []];
  const chainOf = (page) => (page === NO_PAGE ? [] : [page, ...chainOf(pages.next[page])]);
  for (let step = 0; step < 500; step++) {
    if (random() < 0.4) for (const first of held.splice(random() * held.length, 1)) pages.release(first);
    const wanted = Math.ceil(random() * 8);
    const fits = held.flatMap(chainOf).length + wanted <= 40;
    const first = pages.take(wanted * PAGE - 5);
    expect(chainOf(first).length).toBe(fits ? wanted : 0);
    if (fits) held.push(first);
    const all = held.flatMap(chainOf);
    expect(new Set(all.filter((page) => page < 40)).size).toBe(all.length);
  }
});
