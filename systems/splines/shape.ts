/**
 * Applies a layout to the stored ground. Each sample depends only on the layout and on that sample as it is stored, so
 * any rectangle can be redone by itself. Roads come first, then ponds, then rivers, which cut through both.
 */

import { cellOf, type GridRect, type Heightfield, heightAt } from '../../src/ground/heightfield.ts';
import type { SplatMap } from '../../src/ground/splat.ts';
import { type Area, grown, overlaps } from '../../src/math/area.ts';
import { lerp, smoothstep } from '../../src/math/scalar.ts';
import { type Curve, Spot } from './curve.ts';
import type { Layout } from './layout.ts';
import { bankSection, REACH, roadSection, weightAt, wobble } from './sections.ts';

/** Samples along a side of the squares that share a list of segments. */
const TILE = 8;
/** Metres: the most that a river's edge strays from its line, and the depth of a ford. */
export const STRAY = 1.2;
const FORD_DEPTH = 0.25;
const spot = new Spot();

/** The segments of one road or river that are near a tile. */
class Nearby<Course extends { curve: Curve }> {
  private readonly distances: Float64Array;

  constructor(
    readonly course: Course,
    private readonly segments: number[],
  ) {
    this.distances = new Float64Array(segments.length);
  }

  /** Lists the segments that are nearer to a point than their neighbours are: one each time that the curve passes it. */
  passes(out: number[], x: number, z: number): number {
    const { segments, distances } = this;
    const { curve } = this.course;
    let count = 0;
    for (let i = 0; i < segments.length; i++) distances[i] = curve.squaredDistance(segments[i], x, z);
    for (let i = 0; i < segments.length; i++) {
      const before = i > 0 && segments[i - 1] === segments[i] - 1 ? distances[i - 1] : Infinity;
      const after = i + 1 < segments.length && segments[i + 1] === segments[i] + 1 ? distances[i + 1] : Infinity;
      if (distances[i] < before && distances[i] <= after) out[count++] = segments[i];
    }
    return count;
  }
}

function nearby<Course extends { curve: Curve }>(courses: Course[], area: Area, reach: number): Nearby<Course>[] {
  // With room to spare, so that the last segment of a list is never taken for a pass.
  const wide = grown(area, reach + 2);
  return courses.flatMap((course) => {
    const segments = course.curve.segmentsIn(wide);
    return segments.length > 0 ? [new Nearby(course, segments)] : [];
  });
}

const passes: number[] = [];

/** Where a grid's samples are in the world. */
export class GridFrame {
  private readonly stepX: number;
  private readonly stepZ: number;

  /** `inset` is 0 for heights, whose first is on the terrain's edge, and 0.5 for texels. */
  constructor(
    readonly width: number,
    readonly height: number,
    private readonly field: Heightfield,
    private readonly inset: number,
  ) {
    this.stepX = field.sizeX / (width - 1 + inset * 2);
    this.stepZ = field.sizeZ / (height - 1 + inset * 2);
  }

  xOf(column: number): number {
    return (column + this.inset) * this.stepX - this.field.sizeX / 2;
  }

  zOf(row: number): number {
    return (row + this.inset) * this.stepZ - this.field.sizeZ / 2;
  }

  areaOf({ left, top, right, bottom }: GridRect): Area {
    return { minX: this.xOf(left), minZ: this.zOf(top), maxX: this.xOf(right), maxZ: this.zOf(bottom) };
  }

  /** The samples in an area, if there are any. */
  rectOf({ minX, minZ, maxX, maxZ }: Area): GridRect | undefined {
    const left = Math.max(0, Math.floor((minX - this.xOf(0)) / this.stepX));
    const top = Math.max(0, Math.floor((minZ - this.zOf(0)) / this.stepZ));
    const right = Math.min(this.width - 1, Math.ceil((maxX - this.xOf(0)) / this.stepX));
    const bottom = Math.min(this.height - 1, Math.ceil((maxZ - this.zOf(0)) / this.stepZ));
    return left <= right && top <= bottom ? { left, top, right, bottom } : undefined;
  }

  /**
   * Visits the part of each tile that is in `rect` and near a course or a pond. It is given the whole tile's area, so
   * that a tile's lists of segments are the same whichever part is redone.
   */
  eachTile(rect: GridRect, layout: Layout, reach: number, visit: (part: GridRect, area: Area) => void): void {
    const courses = [...layout.roads, ...layout.rivers];
    const divide = (left: number, top: number, size: number): void => {
      const [right, bottom] = [left + size - 1, top + size - 1];
      if (left > rect.right || top > rect.bottom || right < rect.left || bottom < rect.top) return;
      const area = this.areaOf({ left, top, right, bottom });
      const wide = grown(area, reach);
      if (!courses.some(({ curve }) => curve.touches(wide)) && !layout.ponds.some((pond) => overlaps(pond.reach, wide)))
        return;
      if (size > TILE)
        for (let i = 0; i < 4; i++) divide(left + ((i & 1) * size) / 2, top + ((i >> 1) * size) / 2, size / 2);
      else {
        const part = {
          left: Math.max(left, rect.left),
          top: Math.max(top, rect.top),
          right: Math.min(right, rect.right),
          bottom: Math.min(bottom, rect.bottom),
        };
        visit(part, area);
      }
    };
    divide(0, 0, Math.max(TILE, 2 ** Math.ceil(Math.log2(Math.max(this.width, this.height)))));
  }
}

/** Copies a rectangle of a map. */
export function copyRect<T extends Float32Array | Uint8Array>(
  to: T,
  from: T,
  width: number,
  channels: number,
  rect: GridRect,
): void {
  for (let row = rect.top; row <= rect.bottom; row++) {
    const first = (row * width + rect.left) * channels;
    to.set(from.subarray(first, (row * width + rect.right + 1) * channels), first);
  }
}

/** How far a river's edge strays at a place. */
const strayAt = (x: number, z: number, halfWidth: number): number =>
  Math.min(STRAY, halfWidth * 0.22) * (0.65 * wobble(x, z, 11) + 0.35 * wobble(x, z, 3.7));

/** Shapes a rectangle of the stored `field`. Samples that are far from all of the layout are not passed to `write`. */
export function shapeHeights(
  field: Heightfield,
  frame: GridFrame,
  layout: Layout,
  rect: GridRect,
  write: (column: number, row: number, height: number) => void,
): void {
  const { heights, columns } = field;
  const shoulder = cellOf(field) * 0.5;
  frame.eachTile(rect, layout, REACH + STRAY, (part, area) => {
    const [roads, rivers] = [nearby(layout.roads, area, REACH), nearby(layout.rivers, area, REACH + STRAY)];
    const ponds = layout.ponds.filter((pond) => pond.settings.dig > 0 && overlaps(pond.reach, area));
    for (let row = part.top; row <= part.bottom; row++)
      for (let column = part.left; column <= part.right; column++) {
        const x = frame.xOf(column);
        const z = frame.zOf(row);
        let ground = heights[row * columns + column];
        let sum = 0;
        let weights = 0;
        let ford = 0;
        for (const road of roads)
          for (let i = road.passes(passes, x, z) - 1; i >= 0; i--) {
            const { distance, edge } = road.course.curve.project(spot, passes[i], x, z);
            if (edge >= REACH) continue;
            const y = spot.of(road.course.y);
            const weight = weightAt(edge);
            sum += weight * (roadSection(ground, y, distance, distance - edge, shoulder) - ground);
            weights += weight;
            // A road that is lifted is left for a bridge.
            const isLow = smoothstep(1, 0.5, spot.of(road.course.curve.lift));
            ford = Math.max(ford, isLow * smoothstep(shoulder + 3, shoulder, edge));
          }
        if (weights > 0) ground += sum / weights;
        for (const pond of ponds) ground = pond.dug(ground, x, z);

        sum = weights = 0;
        for (const river of rivers)
          for (let i = river.passes(passes, x, z) - 1; i >= 0; i--) {
            const { course } = river;
            const halfWidth = course.curve.project(spot, passes[i], x, z).of(course.curve.halfWidth);
            const edge = spot.edge + strayAt(x, z, halfWidth);
            if (edge >= REACH) continue;
            const y = spot.of(course.y);
            const depth = lerp(spot.of(course.depth), Math.min(FORD_DEPTH, spot.of(course.depth)), ford);
            const weight = weightAt(edge);
            sum +=
              weight * (bankSection(ground, y, edge, halfWidth, depth, spot.of(course.holds), layout.berm) - ground);
            weights += weight;
          }
        write(column, row, weights > 0 ? ground + sum / weights : ground);
      }
  });
}

/** Which terrain layer to paint: the one that is named, or else one whose name suits. */
export function layerFinder(layers: readonly { name: string }[]) {
  const matching = (pattern: RegExp, otherwise: number): number => {
    const index = layers.findIndex(({ name }, i) => i > 0 && pattern.test(name));
    return index < 0 ? otherwise : index;
  };
  const road = matching(/path|road|track|dirt|gravel/i, 1);
  const bed = matching(/sand|shingle|pebble|gravel|mud|bed/i, road);
  const named = (usual: number) => (name?: string) => {
    const index = layers.findIndex((layer) => layer.name === name);
    return index < 0 ? usual : index;
  };
  return { road: named(road), bed: named(bed), rock: matching(/rock|stone|cliff/i, -1) };
}

const roughAt = (x: number, z: number): number => 0.6 * wobble(x, z, 5.3) + 0.4 * wobble(x, z, 1.7);

/** Paints texels that have just been copied from the stored ones. It reads the shaped heights. */
export function paintLayers(
  { field, maps }: { field: Heightfield; maps: SplatMap[] },
  frame: GridFrame,
  layout: Layout,
  layers: ReturnType<typeof layerFinder>,
  rect: GridRect,
): void {
  const feather = Math.max(0.7, (field.sizeX / frame.width) * 0.9);
  const reach = Math.max(layout.margin, STRAY + 2) + feather;

  function paint(texel: number, layer: number, cover: number): void {
    if (cover <= 0 || layer < 0) return;
    for (let k = 0; k < maps.length * 4; k++) {
      const { weights } = maps[k >> 2];
      weights[texel * 4 + (k & 3)] = lerp(weights[texel * 4 + (k & 3)], k === layer ? 255 : 0, cover) + 0.5;
    }
  }

  frame.eachTile(rect, layout, reach, (part, area) => {
    const [roads, rivers] = [nearby(layout.roads, area, feather + 1), nearby(layout.rivers, area, reach)];
    const ponds = layout.ponds.filter((pond) => overlaps(grown(pond.area, feather), area));
    const roadLayers = roads.map(({ course }) => layers.road(course.settings.layer));
    const riverLayers = rivers.map(({ course }) => layers.bed(course.settings.layer));
    const pondLayers = ponds.map(({ settings }) => layers.bed(settings.layer));
    for (let row = part.top; row <= part.bottom; row++)
      for (let column = part.left; column <= part.right; column++) {
        const x = frame.xOf(column);
        const z = frame.zOf(row);
        const texel = row * frame.width + column;
        for (let k = 0; k < ponds.length; k++) {
          const pond = ponds[k];
          const isNear =
            pond.covers(x - feather, z) ||
            pond.covers(x + feather, z) ||
            pond.covers(x, z - feather) ||
            pond.covers(x, z + feather);
          if (isNear)
            paint(
              texel,
              pondLayers[k],
              smoothstep(0.3 + roughAt(x, z) * 0.15, 0.03, heightAt(field, x, z) - pond.level),
            );
        }
        for (let k = 0; k < rivers.length; k++)
          for (let i = rivers[k].passes(passes, x, z) - 1; i >= 0; i--) {
            const { course } = rivers[k];
            const halfWidth = course.curve.project(spot, passes[i], x, z).of(course.curve.halfWidth);
            if (spot.edge > reach) continue;
            const rough = roughAt(x, z);
            const edge = spot.edge + strayAt(x, z, halfWidth);
            const wet =
              smoothstep(0.15, 0, heightAt(field, x, z) - spot.of(course.y)) *
              smoothstep(layout.margin + feather, layout.margin, spot.edge);
            paint(texel, riverLayers[k], Math.max(wet, smoothstep(feather, -feather, edge - 0.15 + rough * 0.7)));
            const rapids = smoothstep(0.08, 0.3, spot.of(course.slope));
            paint(texel, layers.rock, rapids * smoothstep(feather, -feather, edge - 0.9 + rough));
          }
        for (let k = 0; k < roads.length; k++) {
          let edge = Infinity;
          let halfWidth = 0;
          for (let i = roads[k].passes(passes, x, z) - 1; i >= 0; i--) {
            if (roads[k].course.curve.project(spot, passes[i], x, z).edge >= edge) continue;
            edge = spot.edge;
            halfWidth = spot.distance - edge;
          }
          if (edge > feather + 1) continue;
          paint(
            texel,
            roadLayers[k],
            smoothstep(feather, -feather, edge + roughAt(x, z) * Math.min(0.75, halfWidth * 0.35)),
          );
        }
      }
  });
}
