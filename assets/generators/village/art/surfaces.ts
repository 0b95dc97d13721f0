/** The tiling textures: pale, brushy and low in contrast, each with a relief from which its normal map is made. */

import { hashInt, seededRandom } from '../../../../src/math/random.ts';
import { clamp, lerp, smoothstep } from '../../../../src/math/scalar.ts';
import { type Picture, paint, sample, stroke, tileCells, tileNoise } from '../../shared/images.ts';
import type { Pair } from '../../shared/vectors.ts';

export interface Surface {
  albedo: Picture;
  height: Picture;
  /** The relief's range, over the picture's width. */
  depth: number;
}

export const PLANKS = 8;
/** Rows of roof tiles, and tiles in a row, in one repeat. */
export const TILE_ROWS = 8;
export const THATCH_ROWS = 2;
/** Across and down, in one repeat. */
export const BRICKS: Pair = [4, 8];
export const TESSERAE: Pair = [8, 8];
const STONE_ROWS = 6;
const SIZE = 512;

const chance = (a: number, b = 0): number => hashInt(hashInt(a) + b) / 2 ** 32;
const fract = (value: number): number => value - Math.floor(value);

/** A grey of lightness `value`, leaning warm (1) or cool (-1). */
function tone(value: number, warmth: number): number[] {
  return [value * (1 + warmth * 0.06), value, value * (1 - warmth * 0.08)];
}

/** Distance inside a rounded rectangle, from a point measured from its centre. */
function insideRounded(x: number, y: number, halfWidth: number, halfHeight: number, radius: number): number {
  const [dx, dy] = [Math.abs(x) - halfWidth + radius, Math.abs(y) - halfHeight + radius];
  return radius - Math.hypot(Math.max(dx, 0), Math.max(dy, 0)) - Math.min(Math.max(dx, dy), 0);
}

/** A field of overlapping dabs from 0 to 1, which gives every surface the same hand. */
function brushwork(
  seed: number,
  count: number,
  length: number,
  width: number,
  angle: number,
  spread: number,
  pixels = SIZE,
): Picture {
  const random = seededRandom(seed);
  const picture = paint(pixels, 1, () => [0.5]);
  for (let i = 0; i < count; i++) {
    const size = 0.5 + random();
    const dab = { u: random(), v: random(), length: length * size, width: width * size, color: [random()] };
    stroke(picture, { ...dab, angle: angle + (random() - 0.5) * spread, opacity: 0.6, softness: 0.25, taper: 0.3 });
  }
  return picture;
}

/** `shade` returns red, green, blue and height. */
function surface(depth: number, shade: (u: number, v: number) => number[], pixels = SIZE): Surface {
  const both = paint(pixels, 4, shade);
  const albedo = paint(pixels, 3, (u, v) => [0, 1, 2].map((channel) => sample(both, u, v, channel)));
  return { albedo, height: paint(SIZE, 1, (u, v) => [sample(both, u, v, 3)]), depth };
}

function plaster(): Surface {
  const [dabs, cloud] = [brushwork(1, 700, 0.14, 0.06, -0.4, 1.6), tileNoise(2, 3)];
  return surface(0.007, (u, v) => {
    const dab = sample(dabs, u, v);
    return [...tone(0.845 + dab * 0.11 + cloud(u, v) * 0.08, 0.6 - cloud(u, v)), dab * 0.5 + cloud(u, v)];
  });
}

function rock(): Surface {
  const [dabs, facets, cloud] = [brushwork(3, 900, 0.11, 0.045, 0.3, 1), tileCells(4, 5, 7), tileNoise(5, 4)];
  return surface(0.016, (u, v) => {
    const { id, dx, dy, border } = facets(u + cloud(u, v) * 0.05, v);
    const dab = sample(dabs, u, v);
    const slant = (dx * (id - 0.5) + dy * (fract(id * 7) - 0.5)) * smoothstep(0, 0.12, border);
    return [...tone(0.76 + dab * 0.12 + id * 0.05 + cloud(u, v) * 0.07, 1 - 2 * cloud(v, u)), slant * 2 + dab * 0.2];
  });
}

/** Each stone of the masonry texture as [left, top, right, bottom], so that a block's face can show just one. */
export const STONES = Array.from({ length: STONE_ROWS }, (_, row) => {
  const count = 3 + (row % 3 === 1 ? 2 : 1);
  const joint = (i: number): number => (i + chance(row, i % count) * 0.5) / count + chance(row, 9) * 0.3;
  return Array.from({ length: count }, (_, i) => [joint(i), row / STONE_ROWS, joint(i + 1), (row + 1) / STONE_ROWS]);
}).flat();

/** At twice the size of the rest, since one of its stones may cover a whole block of the ruin. */
function stone(): Surface {
  const [dabs, wobble] = [brushwork(6, 4500, 0.042, 0.02, -0.3, 1.6, SIZE * 2), tileNoise(7, 9, 9, 2)];
  return surface(
    0.016,
    (u, v) => {
      const index = STONES.findIndex(
        ([left, top, right, low]) => v >= top && v < low && fract(u - left) < right - left,
      );
      const [left, top, right, bottom] = STONES[index];
      const [halfWidth, halfHeight] = [(right - left) / 2, (bottom - top) / 2];
      const [x, y] = [fract(u - left) - halfWidth, v - top - halfHeight];
      const inside = insideRounded(x, y, halfWidth, halfHeight, 0.025 + chance(index) * 0.03) - wobble(u, v) * 0.011;
      const dab = sample(dabs, u, v);
      const rim = smoothstep(0.024, 0.004, inside) * clamp(-y / halfHeight, -1, 1) * 0.06;
      const face = 0.68 + chance(index, 1) * 0.16 + dab * 0.15 + wobble(v, u) * 0.05 + rim;
      const cover = smoothstep(-0.003, 0.003, inside);
      const height = smoothstep(-0.004, 0.02, inside) * (0.8 + x * (chance(index, 3) - 0.5) * 5 + dab * 0.09);
      return [...tone(lerp(0.6, face, cover), (chance(index, 2) * 1.8 - 1) * cover), height];
    },
    SIZE * 2,
  );
}

function wood(): Surface {
  const [dabs, grain] = [brushwork(8, 1500, 0.4, 0.014, Math.PI / 2, 0.06), tileNoise(9, 24, 2, 2)];
  return surface(0.007, (u, v) => {
    const plank = Math.floor(u * PLANKS);
    const edge = 0.5 - Math.abs(fract(u * PLANKS) - 0.5);
    const along = v + chance(plank);
    const streak = sample(dabs, u + grain(u, along) * 0.012, along);
    const worn = smoothstep(0.16, 0.05, edge) * 0.06 - smoothstep(0.045, 0.01, edge) * 0.26;
    const value = 0.72 + chance(plank, 1) * 0.1 + streak * 0.2 + worn;
    return [...tone(value, chance(plank, 2) - 0.5), smoothstep(0, 0.13, edge) + streak * 0.2];
  });
}

function tiles(): Surface {
  const dabs = brushwork(10, 1200, 0.08, 0.025, Math.PI / 2, 0.6);
  return surface(0.012, (u, v) => {
    const row = Math.floor(v * TILE_ROWS);
    const across = u * TILE_ROWS + row / 2;
    const id = row * TILE_ROWS + (Math.floor(across) % TILE_ROWS);
    const [x, y] = [fract(across) - 0.5, fract(v * TILE_ROWS)];
    const inside = insideRounded(x, y, 0.5, 1 - chance(id, 3) * 0.08, 0.42);
    const cover = smoothstep(0, 0.05, inside);
    const lit = 0.66 + chance(id) * 0.17 + sample(dabs, u, v) * 0.1 + smoothstep(0, 0.8, y) * 0.13 - 0.05;
    const height = smoothstep(0, 0.16, inside) * (0.8 + x * (chance(id, 2) - 0.5) - x * x);
    return [...tone(lerp(0.5, lit, cover), chance(id, 1) * 2.4 - 1.2), height];
  });
}

function thatch(): Surface {
  const [straws, bundles] = [brushwork(11, 5000, 0.2, 0.009, Math.PI / 2, 0.2), tileNoise(12, 14, 2, 2)];
  return surface(0.008, (u, v) => {
    const [straw, bundle] = [sample(straws, u, v), bundles(u, v)];
    const value = 0.58 + straw * 0.24 + bundle * 0.1 + smoothstep(0, 0.7, fract(v * THATCH_ROWS)) * 0.13;
    return [...tone(value, 1 - straw * 1.5), straw * 0.5 + bundle * 2];
  });
}

/** Rows of small units. Alpha keeps the per-tile tint off the mortar. */
function units([across, down]: Pair, stagger: number, aspect: number, face: number, mortar: number): Surface {
  const wobble = tileNoise(13, across * 3, down * 2, 2);
  const inside = (u: number, v: number): number => {
    const x = fract(u * across + Math.floor(v * down) * stagger) - 0.5;
    return insideRounded(x * aspect, fract(v * down) - 0.5, aspect / 2, 0.5, 0.22) - 0.02 - wobble(u, v) * 0.07;
  };
  const albedo = paint(SIZE / 2, 4, (u, v) => {
    const cover = smoothstep(-0.02, 0.02, inside(u, v));
    return [...tone(lerp(mortar, face + (wobble(v, u) - 0.5) * 0.1, cover), 0), cover];
  });
  const height = paint(SIZE / 2, 1, (u, v) => [smoothstep(-0.02, 0.14, inside(u, v)) + wobble(v, u) * 0.5]);
  return { albedo, height, depth: 0.002 * aspect };
}

const brick = (): Surface => units(BRICKS, 0.5, 2.2, 0.88, 0.66);
/** Mid grey, since the mosaic's picture is added to it. */
const mosaic = (): Surface => units(TESSERAE, 0, 1, 0.5, 0.5);

export const SURFACES = { plaster, rock, stone, wood, tiles, thatch, brick, mosaic };
