import { expect, test } from 'vitest';
import { meanBulge, smoothShare } from '../../../systems/characters/model/swell.ts';

/** The wall of a prism inside a cylinder of radius 1, each side with four vertices of its own. */
function prism(sides, isSmooth) {
  const corners = Array.from({ length: sides * 4 }, (_, i) => ({ side: i >> 2, along: i & 1, y: (i >> 1) & 1 }));
  const around = (side, y) => [Math.sin((side / sides) * 2 * Math.PI), y, Math.cos((side / sides) * 2 * Math.PI)];
  const vertices = {
    position: Float32Array.from(corners.flatMap(({ side, along, y }) => around(side + along, y))),
    normal: Float32Array.from(corners.flatMap(({ side, along }) => around(side + (isSmooth ? along : 0.5), 0))),
  };
  return [vertices, Array.from({ length: sides * 6 }, (_, i) => Math.floor(i / 6) * 4 + [0, 1, 2, 2, 1, 3][i % 6])];
}

test.each([6, 12])('a smooth prism of %i sides bulges by the gap between it and its cylinder', (sides) => {
  const gap = Math.PI - (sides * Math.sin((2 * Math.PI) / sides)) / 2;
  const girth = sides * 2 * Math.sin(Math.PI / sides);
  expect(meanBulge(...prism(sides, true)) / (gap / girth)).toBeCloseTo(1, 0.7);
  expect(smoothShare(...prism(sides, true))).toBe(1);
});

test('a faceted prism is left as it is', () => {
  expect(meanBulge(...prism(6, false))).toBe(0);
  expect(smoothShare(...prism(6, false))).toBeLessThan(0.3);
});
