/** One painting for each terrain layer: a soft wash, then whatever lies or grows on it, from the bottom up. */

import { type Random, seededRandom } from '../../../src/math/random.ts';
import { smoothstep, TAU } from '../../../src/math/scalar.ts';
import { mix, paint, sample, tileCells, tileNoise } from '../shared/images.ts';
import { along, brush, type Painting, plants, shadeHollows, stones, wash } from './brushes.ts';
import type { LayerName } from './layers.ts';
import { rock } from './rock.ts';

const LEAF = { taper: 1, softness: 0.25 };

/** Drifts of something: 1 where a noise is over `from`, and 0 a little below. */
function drifts(seed: number, blobs: number, from: number): (u: number, v: number) => number {
  const noise = tileNoise(seed, blobs);
  return (u, v) => smoothstep(from - 0.12, from + 0.04, noise(u, v));
}

/** Soil, last year's thatch, then clover and tufts. Enlarged, it is also the pattern of a meadow seen from above. */
function meadow(size: number, random: Random): Painting {
  const canvas = wash(size, 1, ['#4f4a2b', '#465828', '#4a6629'], 0.25);
  const straw = ['#7d7541', '#6a6a35', '#5b5430', '#5d7230'];
  brush(canvas, random, { ...LEAF, count: 2200, colors: straw, length: 0.055, aspect: 0.09, relief: 0.4 });
  const clover = { count: 700, colors: ['#46702f', '#5f8c3c'], length: 0.011, aspect: 0.9, relief: 0.6 };
  plants(canvas, random, 3, { ...clover, where: drifts(3, 6, 0.56) });
  const tufts = { ...LEAF, length: 0.052, aspect: 0.115, spread: 1.7 };
  plants(canvas, random, 7, { ...tufts, count: 620, colors: ['#426526', '#62852f'], relief: 0.55 });
  plants(canvas, random, 9, { ...tufts, count: 400, colors: ['#4d7329', '#668a30', '#809c3c'], relief: 0.85 });
  shadeHollows(canvas, 0.02, 0.45);
  return { ...canvas, depth: 0.006, roughness: [1, 0.9] };
}

/** Packed earth, scuffed into shallow ruts and ridges, with gravel washed into drifts. */
function path(size: number, random: Random): Painting {
  const canvas = wash(size, 2, ['#947b5c', '#a48a68', '#b09876'], 0.46, 0.4);
  const dust = ['#b89d78', '#9a7c59', '#ab8d68', '#a48361'];
  const scuff = { colors: dust, opacity: 0.4, softness: 0.25, taper: 0.7 };
  brush(canvas, random, { ...scuff, count: 260, length: 0.16, aspect: 0.22, spread: 0.9, relief: 0.36 });
  brush(canvas, random, { ...scuff, count: 700, length: 0.05, aspect: 0.5, relief: 0.54 });
  brush(canvas, random, { count: 9000, colors: ['#c6b08e', '#856b4e'], length: 0.0055, aspect: 0.8, opacity: 0.5 });
  const colors = ['#bfae92', '#9c9385', '#ad9c82', '#8f7a60', '#8a8781'];
  const where = drifts(4, 5, 0.55);
  stones(canvas, random, { count: 2000, colors, length: 0.011, rise: 0.16, worn: 1 });
  stones(canvas, random, { count: 2000, colors, length: 0.02, rise: 0.26, worn: 0.7, where });
  stones(canvas, random, { count: 44, colors, length: 0.06, rise: 0.42, worn: 0.5 });
  shadeHollows(canvas, 0.008, 1.9);
  return { ...canvas, depth: 0.02, roughness: [1, 0.9] };
}

/** Ripples that fork and fade, with a strand of shingle and shell. */
function sand(size: number, random: Random): Painting {
  const { albedo, height: dunes } = wash(size, 8, ['#b8a271', '#c3ae7e', '#cbb788'], 0.48);
  const [bend, calm] = [tileNoise(9, 5, 4, 2), tileNoise(10, 4)];
  const height = paint(size, 1, (u, v) => {
    const ripple = 1 - 2 * Math.abs(Math.sin((v * 11 + 2 * bend(u, v)) * TAU));
    return [sample(dunes, u, v) + 0.07 * ripple * smoothstep(0.3, 0.6, calm(u, v))];
  });
  const canvas = { albedo, height };
  brush(canvas, random, { count: 3000, colors: ['#dccb9f', '#9f8b60'], length: 0.005, aspect: 0.9, opacity: 0.5 });
  const colors = ['#e6dbc0', '#a39a88', '#b9a583'];
  stones(canvas, random, { count: 520, colors, length: 0.018, rise: 0.25, worn: 1, where: drifts(11, 4, 0.64) });
  shadeHollows(canvas, 0.012, 0.9);
  return { ...canvas, depth: 0.016, roughness: [0.9, 0.9] };
}

/** Drifts of fallen leaves between cushions of moss. */
function forest(size: number, random: Random): Painting {
  const canvas = wash(size, 10, ['#564a32', '#63553a', '#5c5c38'], 0.3);
  const damp = tileNoise(12, 4);
  const mossy = (u: number, v: number): number => smoothstep(0.3, 0.72, damp(u, v));
  const needles = { ...LEAF, colors: ['#826840', '#705a3a', '#52452f'], length: 0.036, aspect: 0.1 };
  brush(canvas, random, { ...needles, count: 1500, relief: 0.36 });
  const fallen = { ...LEAF, length: 0.044, aspect: 0.58, where: (u: number, v: number) => 1 - 0.85 * mossy(u, v) };
  brush(canvas, random, { ...fallen, count: 1900, colors: ['#6a5638', '#75603c', '#645a3a'], relief: 0.46 });
  const moss = { aspect: 0.85, softness: 0.8, where: mossy };
  brush(canvas, random, { ...moss, count: 1500, colors: ['#566836', '#60723a'], length: 0.07, relief: 0.66 });
  const sprigs = { ...moss, colors: ['#6c803e', '#788444', '#586c38'], opacity: 0.7 };
  brush(canvas, random, { ...sprigs, count: 6000, length: 0.016, relief: 0.72 });
  const twigs = { count: 22, colors: ['#5f5040', '#7c6c58'], length: 0.17, aspect: 0.05, softness: 0.3, relief: 0.85 };
  brush(canvas, random, twigs);
  brush(canvas, random, { ...fallen, count: 1000, colors: ['#86683e', '#8e6c40', '#7a7042', '#988048'], relief: 0.66 });
  plants(canvas, random, 5, {
    ...LEAF,
    count: 36,
    colors: ['#47703a', '#648c48'],
    length: 0.03,
    aspect: 0.6,
    relief: 0.95,
  });
  shadeHollows(canvas, 0.012, 1.1);
  return { ...canvas, depth: 0.016, roughness: [1, 0.9] };
}

function scree(size: number, random: Random): Painting {
  const canvas = wash(size, 12, ['#67645f', '#7a746a'], 0.3);
  const colors = ['#8f897e', '#787b82', '#84817c', '#9a9182', '#72747a'];
  stones(canvas, random, { count: 3000, colors, length: 0.026, rise: 0.14, worn: 0 });
  stones(canvas, random, { count: 620, colors, length: 0.07, rise: 0.32, worn: 0 });
  stones(canvas, random, { count: 34, colors, length: 0.17, rise: 0.5, worn: 0 });
  shadeHollows(canvas, 0.012, 1.5);
  return { ...canvas, depth: 0.035, roughness: [1, 0.9] };
}

/** Drifts that the wind has cut into steps. */
function snow(size: number, random: Random): Painting {
  const { albedo, height: drifted } = wash(size, 14, ['#d5deec', '#e2e6ed'], 0.45);
  const crust = tileNoise(15, 4, 10, 4);
  const height = paint(size, 1, (u, v) => {
    const step = (crust(u, v) * 6) % 1;
    return [sample(drifted, u, v) + 0.1 * step * smoothstep(1, 0.8, step)];
  });
  const canvas = { albedo, height };
  brush(canvas, random, { count: 900, colors: ['#f4f5f7'], length: 0.005, aspect: 1, opacity: 0.7 });
  shadeHollows(canvas, 0.012, 0.9);
  return { ...canvas, depth: 0.03, roughness: [0.8, 0.6] };
}

function cobbles(size: number, random: Random): Painting {
  const [setts, moss, wobble] = [tileCells(16, 12, 15, 0.72), tileNoise(17, 7), tileNoise(18, 24, 24, 1)];
  /** How far into its stone a place lies, with the stone's corners worn round. */
  const inset = (u: number, v: number): number => {
    const { border, dx, dy } = setts(u, v);
    return border - 0.2 * (dx * dx + dy * dy) ** 2 - 0.03 * wobble(u, v);
  };
  const height = paint(size, 1, (u, v) => [
    0.2 + (0.55 + 0.25 * setts(u, v).id) * smoothstep(-0.07, 0.17, inset(u, v)),
  ]);
  const albedo = paint(size, 3, (u, v) => {
    const stone = along(['#93897c', '#a3927a', '#b09c7e', '#b9a17a', '#ab8a69'], setts(u, v).id);
    const joint = along(['#7b6547', '#776546', '#656c38'], moss(u, v));
    const face = smoothstep(0, 0.05, inset(u, v));
    return mix(joint, stone, face);
  });
  brush({ albedo, height }, random, {
    count: 1500,
    colors: ['#c4b08c', '#8e8170'],
    length: 0.035,
    aspect: 0.4,
    opacity: 0.13,
  });
  shadeHollows({ albedo, height }, 0.012, 0.6);
  return { albedo, height, depth: 0.009, roughness: [1, 0.8] };
}

const PAINTERS = { meadow, path, rock, sand, forest, scree, snow, cobbles };

export function paintLayer(name: LayerName, size: number, seed: number): Painting {
  return PAINTERS[name](size, seededRandom(seed));
}
