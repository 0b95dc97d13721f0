/** A spline as short straight segments, with a tree of boxes over them for finding those near a place. */

import { vec3 } from 'gl-matrix';
import type { SplinePoint } from '../../components/spline.ts';
import type { Area } from '../../src/math/area.ts';
import { type Placement, placementMatrix } from '../../src/math/placement.ts';
import { clamp, lerp, smoothstep } from '../../src/math/scalar.ts';

/** A `Spline`, and where its entity is. */
export interface PlacedSpline extends Placement {
  points?: SplinePoint[];
  width: number;
  closed: boolean;
  straight: boolean;
}

/** The place on a curve that is nearest to a point. */
export class Spot {
  /** The sample before it, and the share of the way to the next. */
  index = 0;
  share = 0;
  /** Metres from the point to the curve, and to its edge. The second is negative within it. */
  distance = 0;
  edge = 0;

  /** Interpolates one of the curve's columns. */
  of(column: ArrayLike<number>): number {
    return lerp(column[this.index], column[this.index + 1], this.share);
  }
}

/** Bounds the work for a spline of any length: a longer one is sampled more coarsely. */
const MOST_SAMPLES = 16_384;

/** Samples, at least two. The last of a closed curve is its first again. */
export class Curve {
  readonly count: number;
  /** Metres from the start, on the map. */
  readonly along: Float64Array;
  /** Node 1 is the root, the children of n are 2n and 2n + 1, and segment i is node `leaves + i`. */
  private readonly boxes: Float64Array;
  private readonly leaves: number;

  constructor(
    readonly x: Float64Array,
    readonly z: Float64Array,
    readonly halfWidth: Float64Array,
    readonly lift: Float64Array,
    readonly closed: boolean,
  ) {
    this.count = x.length;
    this.along = new Float64Array(this.count);
    for (let i = 1; i < this.count; i++) this.along[i] = this.along[i - 1] + this.lengthOf(i - 1);
    this.leaves = 2 ** Math.ceil(Math.log2(this.count - 1));
    // West, north, and east and south negated, so that all four are minima.
    const boxes = new Float64Array(this.leaves * 8).fill(Infinity);
    for (let i = 0; i < this.count - 1; i++) {
      const at = (this.leaves + i) * 4;
      const half = Math.max(halfWidth[i], halfWidth[i + 1]);
      boxes[at] = Math.min(x[i], x[i + 1]) - half;
      boxes[at + 1] = Math.min(z[i], z[i + 1]) - half;
      boxes[at + 2] = -Math.max(x[i], x[i + 1]) - half;
      boxes[at + 3] = -Math.max(z[i], z[i + 1]) - half;
    }
    for (let node = this.leaves - 1; node > 0; node--)
      for (let k = 0; k < 4; k++) boxes[node * 4 + k] = Math.min(boxes[node * 8 + k], boxes[node * 8 + 4 + k]);
    this.boxes = boxes;
  }

  get length(): number {
    return this.along[this.count - 1];
  }

  /** Of the segment that starts at sample `i`. */
  lengthOf(i: number): number {
    return Math.sqrt((this.x[i + 1] - this.x[i]) ** 2 + (this.z[i + 1] - this.z[i]) ** 2);
  }

  /** The unit direction at a sample, as X and Z. */
  directionAt(i: number): [number, number] {
    const [before, after] = [Math.max(i - 1, 0), Math.min(i + 1, this.count - 1)];
    const [x, z] = [this.x[after] - this.x[before], this.z[after] - this.z[before]];
    const length = Math.sqrt(x * x + z * z);
    return length > 0 ? [x / length, z / length] : [1, 0];
  }

  /** The place so many metres from the start. */
  spotAt(out: Spot, metres: number): Spot {
    let [low, high] = [0, this.count - 1];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.along[middle] <= metres) low = middle;
      else high = middle;
    }
    out.index = low;
    out.share = clamp((metres - this.along[low]) / (this.along[high] - this.along[low] || 1), 0, 1);
    return out;
  }

  /** From a point to one segment. */
  squaredDistance(index: number, x: number, z: number): number {
    const share = this.shareAt(index, x, z);
    const across = lerp(this.x[index], this.x[index + 1], share) - x;
    const down = lerp(this.z[index], this.z[index + 1], share) - z;
    return across * across + down * down;
  }

  /** Finds the place on one segment that is nearest to a point. */
  project(out: Spot, index: number, x: number, z: number): Spot {
    out.index = index;
    out.share = this.shareAt(index, x, z);
    out.distance = Math.sqrt(this.squaredDistance(index, x, z));
    out.edge = out.distance - out.of(this.halfWidth);
    return out;
  }

  /** Finds the nearest place, if its edge is within `most` metres. */
  nearest(out: Spot, x: number, z: number, most: number): boolean {
    out.index = -1;
    out.distance = Infinity;
    out.edge = most;
    this.search(out, 1, x, z, most);
    return out.index >= 0 && out.edge < most;
  }

  /** The segments whose edges may reach into an area, in order. */
  segmentsIn(area: Area, found: number[] = [], node = 1): number[] {
    if (!this.boxOverlaps(node, area)) return found;
    if (node >= this.leaves) found.push(node - this.leaves);
    else this.segmentsIn(area, this.segmentsIn(area, found, node * 2), node * 2 + 1);
    return found;
  }

  /** Whether it has any such segment. */
  touches(area: Area, node = 1): boolean {
    if (!this.boxOverlaps(node, area)) return false;
    return node >= this.leaves || this.touches(area, node * 2) || this.touches(area, node * 2 + 1);
  }

  /** Round the samples from `first` to `last`, with their widths. */
  areaOf(first = 0, last = this.count - 1): Area {
    const area = { minX: Infinity, minZ: Infinity, maxX: -Infinity, maxZ: -Infinity };
    for (let i = first; i <= last; i++) {
      area.minX = Math.min(area.minX, this.x[i] - this.halfWidth[i]);
      area.maxX = Math.max(area.maxX, this.x[i] + this.halfWidth[i]);
      area.minZ = Math.min(area.minZ, this.z[i] - this.halfWidth[i]);
      area.maxZ = Math.max(area.maxZ, this.z[i] + this.halfWidth[i]);
    }
    return area;
  }

  private boxOverlaps(node: number, { minX, minZ, maxX, maxZ }: Area): boolean {
    const { boxes } = this;
    const at = node * 4;
    return boxes[at] <= maxX && boxes[at + 1] <= maxZ && -boxes[at + 2] >= minX && -boxes[at + 3] >= minZ;
  }

  private shareAt(index: number, x: number, z: number): number {
    const runX = this.x[index + 1] - this.x[index];
    const runZ = this.z[index + 1] - this.z[index];
    return clamp(((x - this.x[index]) * runX + (z - this.z[index]) * runZ) / (runX * runX + runZ * runZ || 1), 0, 1);
  }

  private gapTo(node: number, x: number, z: number): number {
    const { boxes } = this;
    const across = Math.max(0, boxes[node * 4] - x, x + boxes[node * 4 + 2]);
    const down = Math.max(0, boxes[node * 4 + 1] - z, z + boxes[node * 4 + 3]);
    return Math.sqrt(across * across + down * down);
  }

  private search(out: Spot, node: number, x: number, z: number, most: number): void {
    const gap = this.gapTo(node, x, z);
    if (gap > most || gap >= out.distance) return;
    if (node >= this.leaves) {
      const index = node - this.leaves;
      if (this.squaredDistance(index, x, z) < out.distance ** 2) this.project(out, index, x, z);
      return;
    }
    const nearer = node * 2 + Number(this.gapTo(node * 2 + 1, x, z) < this.gapTo(node * 2, x, z));
    this.search(out, nearer, x, z, most);
    this.search(out, nearer ^ 1, x, z, most);
  }
}

/** A spline's points in the world, with every field filled in. */
export function worldPoints(spline: PlacedSpline): Required<SplinePoint>[] {
  const matrix = placementMatrix(spline);
  return (spline.points ?? []).map(({ x, z, width = spline.width, lift = 0 }) => {
    const at = vec3.transformMat4([0, 0, 0], [x, 0, z], matrix);
    return { x: at[0], z: at[2], width, lift };
  });
}

/**
 * A centripetal Catmull-Rom curve, which never loops between two points. Each span is sampled by itself, about every
 * `spacing` metres, so moving a point changes only the samples near it. Undefined without two distinct points.
 */
export function sampleSpline(spline: PlacedSpline, spacing: number): Curve | undefined {
  const gap = (a: SplinePoint, b: SplinePoint): number => Math.sqrt((a.x - b.x) ** 2 + (a.z - b.z) ** 2);
  const points = worldPoints(spline).filter((point, i, all) => i === 0 || gap(point, all[i - 1]) > 0.01);
  if (spline.closed && points.length > 2 && gap(points[0], points[points.length - 1]) <= 0.01) points.pop();
  if (points.length < 2) return undefined;
  const closed = spline.closed && points.length > 2;
  const pointAt = (i: number): (typeof points)[number] | undefined =>
    closed ? points.at(i % points.length) : points[i];
  const columns: number[][] = [[], [], [], []];
  const spans = closed ? points.length : points.length - 1;
  const length = points.reduce((sum, point, i) => sum + gap(point, pointAt(i + 1) ?? point), 0);
  // In doublings, so that an edit seldom changes it.
  const stride = spacing * 2 ** Math.max(0, Math.ceil(Math.log2(length / spacing / MOST_SAMPLES)));

  for (let span = 0; span < spans; span++) {
    const [from, to] = [points[span], points[(span + 1) % points.length]];
    const [before, after] = spline.straight ? [] : [pointAt(span - 1), pointAt(span + 2)];
    const knot = Math.sqrt(gap(from, to));
    /** The tangent at `middle`, toward `next`. */
    const tangent = (
      last: SplinePoint | undefined,
      middle: SplinePoint,
      next: SplinePoint,
      axis: 'x' | 'z',
    ): number => {
      const ahead = next[axis] - middle[axis];
      if (!last) return ahead;
      const [behind, other] = [middle[axis] - last[axis], Math.sqrt(gap(last, middle))];
      return ahead + knot * (behind / other - (behind + ahead) / (other + knot));
    };
    const tangents = (['x', 'z'] as const).map((axis) => [
      tangent(before, from, to, axis),
      -tangent(after, to, from, axis),
    ]);
    const hermite = (start: number, end: number, [out, into]: number[], t: number): number =>
      lerp(start, end, t * t * (3 - 2 * t)) + t * (1 - t) * (out * (1 - t) - into * t);
    const steps = Math.ceil(gap(from, to) / stride);
    for (let step = 0; step < steps + Number(span === spans - 1); step++) {
      const t = step / steps;
      columns[0].push(hermite(from.x, to.x, tangents[0], t));
      columns[1].push(hermite(from.z, to.z, tangents[1], t));
      columns[2].push(lerp(from.width, to.width, smoothstep(0, 1, t)) / 2);
      columns[3].push(lerp(from.lift, to.lift, smoothstep(0, 1, t)));
    }
  }
  const [x, z, halfWidth, lift] = columns.map((column) => Float64Array.from(column));
  return new Curve(x, z, halfWidth, lift, closed);
}

/** Averages each value with `radius` on either side. An open curve keeps its ends, and one that falls still falls. */
export function smoothed(values: Float64Array, radius: number, closed = false): Float64Array {
  const last = values.length - 1;
  return values.map((_, i) => {
    const reach = closed ? Math.min(radius, last >> 1) : Math.min(radius, i, last - i);
    // Differences, so that a level stretch stays exactly level.
    let sum = 0;
    for (let k = -reach; k <= reach; k++) sum += values[closed ? (i + k + last) % last : i + k] - values[i];
    return values[i] + sum / (2 * reach + 1);
  });
}
