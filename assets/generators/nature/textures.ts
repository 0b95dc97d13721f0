/** Nature's textures. They are nearly grey: vertex colours give each plant its own hue. */

import { type Random, seededRandom } from '../../../src/math/random.ts';
import { lerp, smoothstep, TAU } from '../../../src/math/scalar.ts';
import { between, jitter } from '../shared/chance.ts';
import { mix, type Picture, paint, rgb, sample, stroke, tileCells, tileNoise } from '../shared/images.ts';
import { GOLDEN_ANGLE, samples } from '../shared/vectors.ts';
import { paintFlowers } from './flowers.ts';

/** Darker tones are cooler, as shade is. */
const tone = (light: number): number[] => [light ** 1.15, light, light ** 0.9, 1];
const LEAF = { taper: 0.9, softness: 0.12 };

/**
 * Sprigs of small leaves, with sky between the outer ones. Each is light above and dark below, which still shows as a
 * dab of the brush when the leaves are too far off to make out. They reach the card's edges, since its empty parts cost
 * as much to draw as its leaves.
 */
function leaves(size: number, random: Random): Picture {
  const picture = paint(size, 4, () => [0.82, 0.83, 0.84, 0]);
  const sprigs = samples(18, (t, i) => {
    const [cos, sin] = [Math.cos(i * GOLDEN_ANGLE), Math.sin(i * GOLDEN_ANGLE)];
    const out = (0.375 * t ** 0.5) / (cos ** 4 + sin ** 4) ** 0.25;
    return { u: 0.5 + out * cos, v: 0.5 + out * sin, radius: lerp(0.15, 0.06, t) };
  });
  for (const sprig of sprigs.toSorted((a, b) => b.v - a.v)) {
    const [count, light] = [Math.round(1700 * sprig.radius ** 2) + 2, between(random, 0.8, 0.94)];
    for (let i = count - 1; i >= 0; i--) {
      const [angle, spread] = [i * GOLDEN_ANGLE + random(), Math.sqrt(i / count)];
      const [across, down] = [spread * Math.cos(angle), spread * Math.sin(angle)];
      const [u, v] = [sprig.u + across * sprig.radius * 1.1, sprig.v + down * sprig.radius * 0.85];
      const length = between(random, 0.075, 0.11);
      const color = tone(light - 0.17 * down + jitter(random, 0.06));
      const leaf = { ...LEAF, u, v, length, width: length * 0.56, angle: angle + jitter(random, 1) };
      // Its shadow on the leaves behind it, then the leaf.
      const shadow = { v: v + 0.01, length: length * 1.15, softness: 0.6, opacity: 0.6, color: tone(0.5).slice(0, 3) };
      stroke(picture, { ...leaf, ...shadow });
      stroke(picture, { ...leaf, color });
    }
  }
  return picture;
}

function foliage(size: number, random: Random): Picture {
  const picture = paint(size, 3, () => [0.72, 0.75, 0.78]);
  const masses = tileNoise(3, 6, 6, 1);
  for (let i = 0; i < 1000; i++) {
    const [u, v] = [random(), random()];
    const color = tone(0.66 + 0.12 * random() + 0.27 * masses(u, v)).slice(0, 3);
    stroke(picture, { ...LEAF, u, v, length: 0.075, width: 0.045, angle: random() * TAU, color });
  }
  return picture;
}

/** A straight part of a plant, in the picture. */
interface Shoot {
  u: number;
  v: number;
  angle: number;
  length: number;
}

const along = ({ u, v, angle, length }: Shoot, t: number): { u: number; v: number } => ({
  u: u + Math.cos(angle) * length * t,
  v: v + Math.sin(angle) * length * t,
});

/** `count` shoots that leave `parent` to left and right in turn. Each is given its place along it, from 0 to 1. */
function sideShoots(parent: Shoot, count: number, shape: (t: number) => [spread: number, length: number]): Shoot[] {
  return samples(count - 1, (t, i) => {
    const [spread, length] = shape(t);
    return { ...along(parent, lerp(0.06, 0.94, t)), angle: parent.angle + (i % 2 ? spread : -spread), length };
  });
}

function dab(picture: Picture, shoot: Shoot, width: number, color: number[]): void {
  stroke(picture, { ...LEAF, ...along(shoot, 0.5), length: shoot.length, angle: shoot.angle, width, color });
}

const STALK: Shoot = { u: 0.5, v: 0.99, angle: -TAU / 4, length: 0.9 };

/** A fern's frond, its tip at the top: leaflets that are themselves lobed. */
function frond(size: number, random: Random): Picture {
  const picture = paint(size, 4, () => [0.86, 0.86, 0.86, 0]);
  const outline = (t: number): number => Math.min(0.5 + t * 2.5, 1) * Math.min(1.42 - 1.33 * t, 1) * 0.48;
  for (const leaflet of sideShoots(STALK, 30, (t) => [lerp(1.4, 0.85, t), outline(t) * between(random, 0.9, 1)])) {
    const light = between(random, 0.84, 0.96);
    const lobes = sideShoots(leaflet, Math.ceil(leaflet.length * 70) + 2, (t) => [1, lerp(0.04, 0.016, t * t)]);
    for (const lobe of lobes) dab(picture, lobe, 0.024, tone(light + jitter(random, 0.04)));
    dab(picture, leaflet, 0.012, tone(light - 0.14));
  }
  dab(picture, { ...STALK, length: 0.96 }, 0.022, tone(0.72));
  return picture;
}

/** A spray fills a kite, which is widest this far from its foot. */
export const SPRAY_WAIST = 0.48;

/** Where `shoot` ends, if it stops `margin` short of the kite's edge. */
function withinKite(shoot: Shoot, margin: number): Shoot {
  const isInside = ({ u, v }: { u: number; v: number }): boolean =>
    Math.abs(u - 0.5) + margin < 0.5 * Math.min(v / (1 - SPRAY_WAIST), (1 - v) / SPRAY_WAIST);
  let length = shoot.length;
  while (length > 0.02 && !isInside(along({ ...shoot, length }, 1))) length -= 0.005;
  return { ...shoot, length };
}

/** A spruce's spray, its tip at the top. Old needles are dark and blue, and this year's shoots pale and yellow. */
function needles(size: number, random: Random): Picture {
  const picture = paint(size, 4, () => [0.72, 0.78, 0.74, 0]);
  const twigs = sideShoots({ ...STALK, length: 0.84 }, 15, (t) => [lerp(0.74, 0.6, t) + jitter(random, 0.05), 0.7]).map(
    (twig) => withinKite(twig, between(random, 0.035, 0.085)),
  );
  const shoots = twigs.flatMap((twig) =>
    sideShoots({ ...twig, length: twig.length * 0.8 }, Math.ceil(twig.length * 9) + 1, (t) => [
      0.65,
      twig.length * lerp(0.26, 0.17, t),
    ]).map((shoot) => withinKite(shoot, 0.05)),
  );
  for (const [layer, depth] of [
    [shoots, 0.86],
    [[...twigs, { ...STALK, length: 0.9 }], 1],
  ] as const) {
    for (const shoot of layer) {
      const shade = depth * between(random, 0.92, 1);
      // A dark backing keeps the spray whole when it is too far off to show single needles.
      dab(picture, shoot, 0.034, [0.5, 0.58, 0.58, 1]);
      const pins = sideShoots(shoot, Math.ceil(shoot.length * 170) + 2, (t) => [
        between(random, 0.45, 1.15) * (1 - t ** 8),
        between(random, 0.04, 0.056),
      ]);
      for (const [i, pin] of pins.entries()) {
        const young = smoothstep(0.14, 0.02, shoot.length * (1 - i / pins.length));
        const light = shade * between(random, 0.78, 1);
        const color = mix([0.76, 0.86, 0.84], [1, 1, 0.74], young).map((value) => value * light);
        dab(picture, pin, 0.007, [...color, 1]);
      }
    }
  }
  dab(picture, { ...STALK, v: 1, length: 0.5 }, 0.012, [0.95, 0.55, 0.5, 1]);
  return picture;
}

/** Long scaly ridges between deep furrows, lit from above and to one side, with spots of lichen. */
function bark(size: number): Picture {
  const [ridges, scales] = [tileCells(5, 13, 3, 1), tileCells(8, 20, 11, 1)];
  const [wander, grain, lichen] = [tileNoise(4, 7, 9, 3), tileNoise(6, 70, 12, 2), tileNoise(9, 7, 7, 4)];
  const relief = paint(size, 1, (u, v) => {
    const [ridge, scale] = [
      ridges(u + 0.04 * wander(u, v), v),
      scales(u + 0.03 * wander(v, u), v + 0.05 * wander(u, v)),
    ];
    const top = 0.62 + 0.12 * ridge.id + 0.12 * scale.id * smoothstep(0, 0.07, scale.border) + 0.14 * grain(u, v);
    return [top * smoothstep(-0.04, 0.2, ridge.border)];
  });
  return paint(size, 3, (u, v) => {
    const height = sample(relief, u, v);
    const slope = height - sample(relief, u - 0.005, v - 0.005);
    const plain = tone(0.42 + 0.52 * height + 0.7 * slope).slice(0, 3);
    return mix(plain, [0.86, 1, 0.98], 0.6 * smoothstep(0.62, 0.7, lichen(u, v)) * smoothstep(0.5, 0.7, height));
  });
}

/** Flakes and pits round a middle grey, which multiply a rock's own picture where it is seen from too close. */
function grain(size: number, random: Random): Picture {
  const [flakes, sheets] = [tileCells(21, 9, 13, 1), tileNoise(22, 5, 9, 4)];
  const relief = (u: number, v: number): number => 0.5 * flakes(u, v).id + 0.2 * Math.floor(sheets(u, v) * 7);
  const picture = paint(size, 1, (u, v) => [0.29 + 0.26 * relief(u, v) + 0.6 * (relief(u, v) - relief(u, v - 0.006))]);
  for (let i = 0; i < 420; i++) {
    const [length, color] = [between(random, 0.008, 0.024), [i % 3 ? 0.25 : 0.75]];
    stroke(picture, { u: random(), v: random(), length, width: length * 0.7, angle: i, opacity: 0.7, color });
  }
  return picture;
}

/** A dripstone's skin: soft runnels, crossed by the lips of one layer over the next. */
function flowstone(size: number): Picture {
  const [runnels, drapes] = [tileNoise(23, 14, 2, 2), tileNoise(24, 7, 3, 2)];
  return paint(size, 3, (u, v) => {
    const layer = (v * 6 + 1.6 * drapes(u, v)) % 1;
    return tone(0.6 + 0.26 * runnels(u, v) + 0.15 * layer * smoothstep(1, 0.88, layer)).slice(0, 3);
  });
}

/** The end of a log. */
function rings(size: number): Picture {
  const wander = tileNoise(11, 4);
  return paint(size, 3, (u, v) => {
    const radius = Math.hypot(u - 0.5, v - 0.5);
    const year = Math.sin((radius + 0.04 * wander(u, v)) * 130);
    return tone((0.7 + 0.08 * year + 0.2 * wander(v, u)) * lerp(1, 0.5, smoothstep(0.37, 0.41, radius))).slice(0, 3);
  });
}

function birchBark(size: number, random: Random): Picture {
  const bands = tileNoise(7, 2, 9);
  const picture = paint(size, 3, (u, v) => tone(0.86 + 0.14 * bands(u, v)).slice(0, 3));
  for (let i = 0; i < 22; i++) {
    const length = lerp(0.1, 0.5, random() ** 3);
    stroke(picture, {
      ...LEAF,
      u: random(),
      v: random(),
      length,
      width: length * 0.17,
      angle: 0,
      opacity: 0.85,
      color: rgb('#4d4643'),
    });
  }
  return picture;
}

/** By file name. Each starts from the seed afresh, so that repainting one leaves the others as they are. */
export function paintTextures(size: number, seed: number): Record<string, Picture> {
  const fresh = (): Random => seededRandom(seed);
  return {
    leaves: leaves(size * 2, fresh()),
    foliage: foliage(size, fresh()),
    frond: frond(size * 2, fresh()),
    needles: needles(size * 2, fresh()),
    flowers: paintFlowers(size * 2, fresh()),
    bark: bark(size * 2),
    grain: grain(size, fresh()),
    flowstone: flowstone(size),
    rings: rings(size / 2),
    'birch-bark': birchBark(size, fresh()),
  };
}
