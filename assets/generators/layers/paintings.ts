/** One painting for each terrain layer: a soft wash, then dabs of the brush, and stones where there are any. */
import { lerp, smoothstep, TAU } from '../../../src/core/math.ts';
import { type Random, seededRandom } from '../../../src/core/random.ts';
import { mix, type Picture, paint, rgb, sample, stroke, tileCells, tileNoise } from '../shared/images.ts';
import type { LayerName } from './layers.ts';

export interface Painting {
  /** Alpha is the mask of the per-tile tint. */
  albedo: Picture;
  height: Picture;
  /** The relief's range as a share of the tile's width. */
  depth: number;
  /** In the hollows and on the tops. */
  roughness: [number, number];
}

type Canvas = Pick<Painting, 'albedo' | 'height'>;

interface Brush {
  count: number;
  colors: string[];
  length: number;
  /** Width over length. */
  aspect: number;
  opacity: number;
  /** Radians that dabs may stray from level. */
  spread?: number;
  taper?: number;
  softness?: number;
  /** The height that a dab leaves, if it leaves any. */
  relief?: number;
}

function wash(size: number, seed: number, dark: string, light: string, level: number): Canvas {
  const [tone, bumps] = [tileNoise(seed, 5), tileNoise(seed + 1, 9)];
  const [from, to] = [rgb(dark), rgb(light)];
  return {
    albedo: paint(size, 4, (u, v) => [...mix(from, to, tone(u, v)), 1]),
    height: paint(size, 1, (u, v) => [level + 0.4 * (bumps(u, v) - 0.5)]),
  };
}

function brush({ albedo, height }: Canvas, random: Random, style: Brush): void {
  const { count, colors, aspect, opacity, spread = TAU, taper, softness, relief } = style;
  for (let i = 0; i < count; i++) {
    const length = style.length * lerp(0.5, 1.4, random() ** 2);
    const shape = { u: random(), v: random(), length, width: length * aspect, angle: (random() - 0.5) * spread, taper };
    stroke(albedo, { ...shape, softness, opacity, color: rgb(colors[i % colors.length]) });
    if (relief !== undefined) stroke(height, { ...shape, softness: 0.8, opacity, color: [relief] });
  }
}

/** A colour from along a row of them. */
function along(colors: string[], t: number): number[] {
  const at = t * (colors.length - 1);
  return mix(rgb(colors[Math.floor(at)]), rgb(colors[Math.ceil(at)]), at % 1);
}

function meadow(size: number, random: Random): Painting {
  const canvas = wash(size, 1, '#4f7429', '#5b802d', 0.5);
  brush(canvas, random, {
    count: 420,
    colors: ['#4b712b', '#62862f', '#557a2b'],
    length: 0.11,
    aspect: 0.5,
    opacity: 0.3,
  });
  const colors = ['#496e29', '#668a31', '#52782e', '#5f8129'];
  brush(canvas, random, { count: 5200, colors, length: 0.04, aspect: 0.2, opacity: 0.5, taper: 1, relief: 0.7 });
  return { ...canvas, depth: 0.008, roughness: [1, 0.9] };
}

function path(size: number, random: Random): Painting {
  const canvas = wash(size, 2, '#ae8c62', '#bf9e72', 0.4);
  const dust = ['#c5a679', '#a98760', '#b8966a', '#b69069'];
  brush(canvas, random, {
    count: 700,
    colors: dust,
    length: 0.11,
    aspect: 0.45,
    opacity: 0.32,
    softness: 0.25,
    relief: 0.45,
  });
  const stones = ['#c9b493', '#a39580', '#bcab90', '#9c805f'];
  brush(canvas, random, { count: 420, colors: stones, length: 0.013, aspect: 0.7, opacity: 0.7, relief: 0.75 });
  brush(canvas, random, {
    count: 46,
    colors: stones,
    length: 0.036,
    aspect: 0.7,
    opacity: 0.9,
    softness: 0.2,
    relief: 1,
  });
  return { ...canvas, depth: 0.013, roughness: [1, 0.8] };
}

/** Level beds, each split into tilted facets. */
function rock(size: number, random: Random): Painting {
  const [blocks, chips] = [tileCells(3, 5, 7, 0.9), tileCells(4, 13, 22, 0.9)];
  const [sway, jog, beds] = [tileNoise(5, 3, 2), tileNoise(6, 14, 5, 2), tileNoise(7, 1, 13, 2)];
  const tilt = (id: number, dx: number, dy: number): number =>
    dx * Math.cos(id * 40) + dy * (0.7 * Math.sin(id * 40) + 0.35);
  const bedAt = (u: number, v: number): number => v + 0.06 * sway(u, v);
  const blockAt = (u: number, v: number) => blocks(u + 0.035 * jog(u, v), bedAt(u, v));
  const height = paint(size, 1, (u, v) => {
    const [block, chip] = [blockAt(u, v), chips(u, bedAt(u, v))];
    const facets = (0.26 + 0.3 * tilt(block.id, block.dx, block.dy)) * smoothstep(-0.06, 0.07, block.border);
    const chipped = 0.07 * tilt(chip.id, chip.dx, chip.dy) * smoothstep(0, 0.12, chip.border);
    return [0.2 + facets + chipped + 0.14 * smoothstep(0.35, 0.65, beds(u, bedAt(u, v)))];
  });
  const albedo = paint(size, 4, (u, v) => {
    const block = blockAt(u, v);
    const tone = 0.12 + 0.3 * beds(u, bedAt(u, v)) + 0.22 * block.id + 0.3 * sample(height, u, v);
    return [...along(['#666f7d', '#777c86', '#8d8a86', '#a0988b', '#aca292'], tone), smoothstep(0, 0.1, block.border)];
  });
  const colors = ['#a39b8e', '#757b86', '#8d8a86', '#8c8d78'];
  brush({ albedo, height }, random, {
    count: 1300,
    colors,
    length: 0.07,
    aspect: 0.2,
    opacity: 0.17,
    spread: 0.3,
    softness: 0.2,
  });
  return { albedo, height, depth: 0.05, roughness: [0.95, 0.75] };
}

function sand(size: number, random: Random): Painting {
  const canvas = wash(size, 8, '#cbb788', '#d8c598', 0.35);
  const colors = ['#dfcea2', '#c5b084', '#d2be8e'];
  brush(canvas, random, {
    count: 620,
    colors,
    length: 0.13,
    aspect: 0.2,
    opacity: 0.3,
    spread: 0.5,
    taper: 0.6,
    relief: 0.6,
  });
  brush(canvas, random, {
    count: 150,
    colors: ['#e6dbc0', '#ada38e'],
    length: 0.012,
    aspect: 0.75,
    opacity: 0.7,
    relief: 0.9,
  });
  return { ...canvas, depth: 0.011, roughness: [0.75, 0.9] };
}

function forest(size: number, random: Random): Painting {
  const canvas = wash(size, 10, '#3b5a2c', '#4a642e', 0.45);
  const moss = ['#38592f', '#557231', '#55582f', '#44662e'];
  brush(canvas, random, { count: 620, colors: moss, length: 0.1, aspect: 0.65, opacity: 0.38, relief: 0.6 });
  const leaves = ['#6d6c33', '#5d7a34', '#7d6a36', '#35522d', '#4f7032'];
  brush(canvas, random, {
    count: 1700,
    colors: leaves,
    length: 0.026,
    aspect: 0.5,
    opacity: 0.7,
    taper: 1,
    relief: 0.8,
  });
  return { ...canvas, depth: 0.012, roughness: [1, 0.85] };
}

function scree(size: number, random: Random): Painting {
  const canvas = wash(size, 12, '#807d79', '#908a80', 0.3);
  const colors = ['#9b958b', '#7f828a', '#8d8a86', '#a39c90', '#777a80'];
  brush(canvas, random, {
    count: 2200,
    colors,
    length: 0.028,
    aspect: 0.7,
    opacity: 0.8,
    softness: 0.2,
    taper: 0.5,
    relief: 0.6,
  });
  brush(canvas, random, {
    count: 190,
    colors,
    length: 0.07,
    aspect: 0.65,
    opacity: 1,
    softness: 0.12,
    taper: 0.5,
    relief: 1,
  });
  return { ...canvas, depth: 0.02, roughness: [1, 0.8] };
}

function snow(size: number, random: Random): Painting {
  const canvas = wash(size, 14, '#e3eaf4', '#f1f3f6', 0.6);
  const colors = ['#f5f5f6', '#dfe7f3'];
  brush(canvas, random, {
    count: 260,
    colors,
    length: 0.22,
    aspect: 0.22,
    opacity: 0.3,
    spread: 0.6,
    taper: 0.7,
    relief: 0.8,
  });
  return { ...canvas, depth: 0.015, roughness: [0.8, 0.6] };
}

function cobbles(size: number, random: Random): Painting {
  const [stones, moss, wobble] = [tileCells(16, 12, 15, 0.72), tileNoise(17, 7), tileNoise(18, 24, 24, 1)];
  /** How far into its stone a place lies, with the stone's corners worn round. */
  const inset = (u: number, v: number): number => {
    const { border, dx, dy } = stones(u, v);
    return border - 0.2 * (dx * dx + dy * dy) ** 2 - 0.03 * wobble(u, v);
  };
  const height = paint(size, 1, (u, v) => [
    0.2 + (0.55 + 0.25 * stones(u, v).id) * smoothstep(-0.07, 0.17, inset(u, v)),
  ]);
  const albedo = paint(size, 4, (u, v) => {
    const stone = along(['#8f8f92', '#a09a90', '#ada291', '#b9a98f', '#ab9580'], stones(u, v).id);
    const joint = along(['#7d6d56', '#7a6d54', '#66703f'], moss(u, v));
    const face = smoothstep(0, 0.05, inset(u, v));
    return [...mix(joint, stone, face), face];
  });
  brush({ albedo, height }, random, {
    count: 1500,
    colors: ['#c2b6a0', '#8c8780'],
    length: 0.035,
    aspect: 0.4,
    opacity: 0.13,
  });
  return { albedo, height, depth: 0.009, roughness: [1, 0.68] };
}

const PAINTERS = { meadow, path, rock, sand, forest, scree, snow, cobbles };

export function paintLayer(name: LayerName, size: number, seed: number): Painting {
  return PAINTERS[name](size, seededRandom(seed));
}
