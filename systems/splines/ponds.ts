/** Works out how far a pond spreads, by flooding a small grid of the ground round it. */

import { cellOf, type Heightfield, heightAt } from '../../src/ground/heightfield.ts';
import type { WaterColors } from '../../src/ground/spline-queries.ts';
import { type Area, areaAt, grown } from '../../src/math/area.ts';
import type { Triple } from '../../src/math/scalar.ts';
import { bankSection, REACH, wobble } from './sections.ts';

export interface WaterLook extends WaterColors {
  layer?: string;
}

export interface PlacedPond extends WaterLook {
  id: string;
  position: Triple;
  radius: number;
  dig: number;
}

/** Cells from the middle to a side, at the most. */
const MOST_CELLS = 64;
/** Metres under the ground from which a pond that digs nothing is in a cave. */
const CAVE_DEPTH = 2;

/** Metres beyond the edge of a river or a dug pond that are sure to be higher than its water. */
export const bermOf = (field: Heightfield): number => Math.min(1 + cellOf(field) * 1.25, REACH / 2);

export class PondShape {
  readonly level: number;
  readonly isInCave: boolean;
  /** Its grid, and all the ground that it depends on or changes. */
  readonly area: Area;
  readonly reach: Area;
  readonly cell: number;
  /** Samples along a side. */
  readonly side: number;
  /** 1 for each sample under its water. */
  readonly wet: Uint8Array;
  /** X and Z of those beside dry ones. */
  private readonly shore: number[] = [];
  private readonly berm: number;

  constructor(
    readonly settings: PlacedPond,
    field: Heightfield,
  ) {
    const { position, radius, dig } = settings;
    const [x, y, z] = position;
    this.berm = bermOf(field);
    const limit = dig > 0 ? radius + this.berm : radius;
    const half = Math.min(MOST_CELLS, Math.ceil((limit / cellOf(field)) * 2)) + 2;
    this.cell = limit / (half - 2);
    this.side = half * 2 + 1;
    this.area = grown(areaAt(x, z), half * this.cell);
    this.reach = grown(this.area, dig > 0 ? REACH : 0);
    this.isInCave = dig === 0 && y < heightAt(field, x, z) - CAVE_DEPTH;
    this.wet = new Uint8Array(this.side ** 2);

    const isBeyond = (at: number): boolean => (this.xOf(at) - x) ** 2 + (this.zOf(at) - z) ** 2 > limit * limit;
    const heights = new Float32Array(this.wet.length).map((_, at) =>
      this.dug(heightAt(field, this.xOf(at), this.zOf(at)), this.xOf(at), this.zOf(at)),
    );
    if (this.isInCave) this.wet.set(this.wet.map((_, at) => Number(!isBeyond(at))));
    this.level = this.isInCave ? y : this.fill(heights, y, isBeyond);
    const { wet, side } = this;
    for (let at = 0; at < wet.length; at++)
      if (wet[at] && !(wet[at - 1] && wet[at + 1] && wet[at - side] && wet[at + side]))
        this.shore.push(this.xOf(at), this.zOf(at));
  }

  xOf(sample: number): number {
    return this.area.minX + (sample % this.side) * this.cell;
  }

  zOf(sample: number): number {
    return this.area.minZ + Math.floor(sample / this.side) * this.cell;
  }

  /** Whether the cell south-east of a sample has a wet corner. Its dry corners are above the water. */
  hasWater(sample: number): boolean {
    const { wet, side } = this;
    return (wet[sample] | wet[sample + 1] | wet[sample + side] | wet[sample + side + 1]) === 1;
  }

  covers(x: number, z: number): boolean {
    const { area, cell, side } = this;
    if (!(x > area.minX && x < area.maxX && z > area.minZ && z < area.maxZ)) return false;
    return this.hasWater(Math.floor((z - area.minZ) / cell) * side + Math.floor((x - area.minX) / cell));
  }

  distanceTo(x: number, z: number, most: number): number {
    const { area, shore } = this;
    if (Math.max(area.minX - x, x - area.maxX, area.minZ - z, z - area.maxZ) >= most) return most;
    if (this.covers(x, z)) return 0;
    let least = Infinity;
    for (let i = 0; i < shore.length; i += 2) least = Math.min(least, (shore[i] - x) ** 2 + (shore[i + 1] - z) ** 2);
    return Math.min(most, Math.sqrt(least));
  }

  /** The ground's height once its basin is dug. */
  dug(ground: number, x: number, z: number): number {
    const { position, radius, dig } = this.settings;
    if (dig === 0) return ground;
    const own = radius * (0.8 + 0.16 * wobble(x, z, radius * 0.9) + 0.04 * wobble(x, z, radius * 0.3));
    const edge = Math.sqrt((x - position[0]) ** 2 + (z - position[2]) ** 2) - own;
    return edge >= REACH ? ground : bankSection(ground, position[1], edge, own, dig, 1, this.berm);
  }

  /** Floods the hollow as high as it holds, up to `highest`, and returns that level. */
  private fill(heights: Float32Array, highest: number, isBeyond: (sample: number) => boolean): number {
    const { wet, side } = this;
    const around = [-side - 1, -side, -side + 1, -1, 1, side - 1, side, side + 1];
    // From a shore, water first runs down to the bottom.
    let start = (wet.length - 1) / 2;
    for (let from = -1; from !== start && !isBeyond(start); ) {
      from = start;
      for (const step of around) if (heights[from + step] < heights[start]) start = from + step;
    }
    const holds = (level: number): boolean => {
      wet.fill(0);
      const open = heights[start] < level ? [start] : [];
      wet[start] = open.length;
      for (const at of open) {
        if (isBeyond(at)) return false;
        for (const step of around)
          if (!wet[at + step] && heights[at + step] < level) {
            wet[at + step] = 1;
            open.push(at + step);
          }
      }
      return true;
    };
    if (holds(highest)) return highest;
    let [low, high] = [heights[start], highest];
    while (high - low > 0.02) {
      const middle = (low + high) / 2;
      if (holds(middle)) low = middle;
      else high = middle;
    }
    holds(low);
    return low;
  }
}
