/** Bedded rock. It is seen at every size from a cliff to a hand, so it has beds, blocks, flakes and chips, all alike. */

import type { Random } from '../../../src/math/random.ts';
import { lerp, smoothstep } from '../../../src/math/scalar.ts';
import { type Cell, mix, paint, rgb, sample, tileCells, tileNoise } from '../shared/images.ts';
import { along, brush, type Painting, shadeHollows } from './brushes.ts';

/** Where each bed ends, down the tile. */
const BED_ENDS = [0, 0.17, 0.225, 0.43, 0.48, 0.6, 0.82, 0.885, 1];
const TONES = ['#6b6f79', '#77787c', '#85817c', '#948b7d', '#a09581'];

/** A rotated grid round a texel, in texels. */
const AROUND = [
  [1, 0.4],
  [-0.4, 1],
  [-1, -0.4],
  [0.4, -1],
];

/** A flat face for each cell, at a height and a tilt of its own. */
const face = ({ id, dx, dy }: Cell): number =>
  ((id * 17) % 1) - 0.5 + 1.1 * dx * Math.cos(id * 40) + 0.9 * dy * Math.sin(id * 40);

/** Steps, as where sheets have flaked away. */
const terraced = (value: number): number => Math.floor(value) + smoothstep(0.8, 1, value % 1);

export function rock(size: number, random: Random): Painting {
  const beds = BED_ENDS.slice(1).map((end, i) => ({
    top: BED_ENDS[i],
    end,
    blocks: tileCells(20 + i, 3 + (i % 4), 3, 1),
    tone: (i * 0.62) % 1,
    // Upright joints would look like masonry.
    slant: 0.75 * Math.sin(i * 2.1 + 1),
  }));
  const [sway, jag, weathering] = [tileNoise(5, 3, 3, 2), tileNoise(6, 14, 14, 4), tileNoise(7, 5, 7, 2)];
  const [flakes, chips, sheets] = [tileCells(4, 8, 15, 1), tileCells(3, 23, 37, 1), tileNoise(8, 4, 17, 4)];
  /** Tone, how open a crack is, and relief. */
  const stoneAt = (u: number, v: number): number[] => {
    const [rough, worn] = [jag(u, v) - 0.5, weathering(u, v)];
    const [across, down] = [u + 0.018 * (jag(v, u) - 0.5), (v + 0.17 * sway(u, v) + 0.012 * rough + 1) % 1];
    const bed = beds.find(({ end }) => down < end) ?? beds[0];
    const [block, flake, chip] = [
      bed.blocks(across + bed.slant * down, down),
      flakes(across, down),
      chips(across, down),
    ];
    const joint = Math.min(block.border * 0.3, bed.end - down, down - bed.top);
    // Cracks open and close along their length, so that they never make a net.
    const open = smoothstep(0.44, 0.68, worn);
    const crack = Math.max(
      smoothstep(0.0012 + 0.004 * open, 0.0004, joint) * open,
      0.45 * smoothstep(0.024, 0.004, flake.border) * smoothstep(0.36, 0.26, worn),
    );
    const shoulder = smoothstep(0, 0.03, joint) * 0.13 * open;
    const sheet = terraced(sheets(u, down) * 7);
    // Most flakes lie flush with their block, which leaves broad, calm faces between the broken ones.
    const [flaked, chipped] = [+((flake.id * 5) % 1 > 0.62), +((chip.id * 7) % 1 > 0.6 + 0.7 * (worn - 0.3))];
    const relief = 0.2 * face(block) + 0.1 * face(flake) * flaked + 0.04 * face(chip) * chipped + 0.018 * sheet;
    const tone =
      0.3 * bed.tone + 0.3 * block.id + 0.2 * (flake.id - 0.4) * flaked + 0.045 * sheet + 0.35 * rough + 0.06;
    return [tone, crack, 0.38 + relief + shoulder - 0.05 * crack + 0.055 * rough];
  };
  const stepped = paint(size, 3, stoneAt);
  // Edges are sampled again, more finely, or they would be staircases from close up.
  const stone = paint(size, 3, (u, v) => {
    const here = [0, 1, 2].map((channel) => sample(stepped, u, v, channel));
    const isEdge = AROUND.some(([x, y]) => Math.abs(sample(stepped, u + x / size, v + y / size, 2) - here[2]) > 0.02);
    if (!isEdge) return here;
    return AROUND.reduce(
      (mean, [x, y], i) => mix(mean, stoneAt(u + (x * 0.45) / size, v + (y * 0.45) / size), 1 / (i + 2)),
      here,
    );
  });
  const height = paint(size, 1, (u, v) => [sample(stone, u, v, 2)]);
  const [colonies, crust] = [tileNoise(9, 7, 7, 2), tileNoise(10, 44, 44, 3)];
  const albedo = paint(size, 3, (u, v) => {
    const [colony, spots] = [colonies(u, v), crust(u, v)];
    let color = along(TONES, sample(stone, u, v, 0));
    color = mix(color, rgb('#a3a88b'), 0.5 * smoothstep(1.3, 1.34, colony + spots));
    color = mix(color, rgb('#a39462'), 0.5 * smoothstep(0.44, 0.48, spots - colony));
    // A ledge shades what is under it, and catches the sky above.
    const overhang = sample(height, u, v - 0.005) - sample(height, u, v);
    const light = 1 - 0.2 * smoothstep(0.012, 0.07, overhang) + 0.1 * smoothstep(-0.012, -0.06, overhang);
    return mix(color, rgb('#3d404b'), 0.8 * sample(stone, u, v, 1)).map((c, i) => c * lerp(light, 1, i * 0.08));
  });
  const canvas = { albedo, height };
  brush(canvas, random, { count: 5200, colors: ['#a69e90', '#5a5d66'], length: 0.006, aspect: 0.65, opacity: 0.5 });
  shadeHollows(canvas, 0.014, 2.8);
  return { ...canvas, depth: 0.075, roughness: [1, 0.9] };
}
