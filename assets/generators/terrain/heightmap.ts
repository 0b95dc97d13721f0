/** The heightmap's file: 16-bit grey, a centimetre to each level. */
import { decode } from 'fast-png';
import sharp from 'sharp';
import type { Heightfield } from '../../../src/ground/heightfield.ts';
import { readAsset } from '../shared/files.ts';
import { fieldOf } from './grid.ts';

export const HEIGHTMAP = 'terrain/valley-height.png';
const LEVELS_PER_METRE = 100;
export const HEIGHT_RANGE: [number, number] = [0, 0xffff / LEVELS_PER_METRE];

/** Samples along a side of the squares that share a step, and metres from the middle within which every step is 1. */
const BLOCK = 8;
const EXACT_WITHIN = 450;
const MOST_STEP = 16;

/** Rugged mountains hide their last centimetres, which are a third of the download. Rounds them off, by how rugged. */
function roundRugged(levels: Uint16Array, { columns, rows, sizeX }: Heightfield): void {
  const exact = levels.slice();
  const twist = (at: number): number =>
    Math.abs(exact[at] - exact[at + 1] - exact[at + columns] + exact[at + columns + 1]);
  for (let top = 0; top + BLOCK < rows; top += BLOCK)
    for (let left = 0; left + BLOCK < columns; left += BLOCK) {
      const [east, south] = [left - columns / 2, top - rows / 2].map((from) => Math.max(from, -from - BLOCK, 0));
      if ((Math.hypot(east, south) * sizeX) / columns < EXACT_WITHIN) continue;
      const block = Array.from(
        { length: BLOCK ** 2 },
        (_, i) => (top + Math.floor(i / BLOCK)) * columns + left + (i % BLOCK),
      );
      const mean = block.reduce((sum, at) => sum + twist(at), 0) / block.length;
      const step = Math.min(MOST_STEP, 2 ** Math.floor(Math.log2(Math.max(1, mean / 2))));
      for (const at of block) levels[at] = Math.round(exact[at] / step) * step;
    }
}

/** sharp filters each row, which fast-png does not, and that halves the file. */
export function encodeHeightmap(field: Heightfield): Promise<Uint8Array> {
  const { columns, rows, heights } = field;
  const data = Uint16Array.from(heights, (y) => Math.round(y * LEVELS_PER_METRE));
  roundRugged(data, field);
  return sharp(data, { raw: { width: columns, height: rows, channels: 1 } })
    .toColourspace('grey16')
    .png({ compressionLevel: 9, adaptiveFiltering: true })
    .toBuffer();
}

/** The ground as last generated, for whatever stands on it. */
export async function readGround(): Promise<Heightfield> {
  const { data } = decode(await readAsset(HEIGHTMAP));
  return fieldOf(Float32Array.from(data, (level) => level / LEVELS_PER_METRE));
}
