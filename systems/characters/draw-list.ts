/** The characters of one pass, grouped so that each group is one instanced draw: by level of detail and by mirroring. */
import { seesSphere } from '../../src/core/frustum.ts';
import { createBuffer } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import type { View } from '../../src/render/view.ts';
import { type Records, SIGHTING } from './records.ts';

/** Steps of distance, each about 1% further than the last, by which characters are ordered. */
const [DEPTH_STEPS, STEPS_PER_DOUBLING] = [1024, 80];

const LEAST_CAPACITY = 256;
const FEW = 64;

/** A stable counting sort. Leaves `ends[key]` just past the last item with that key. */
function sortByKey(out: Uint32Array, items: Uint32Array, count: number, keys: Uint16Array, ends: Uint32Array): void {
  ends.fill(0);
  for (let i = 0; i < count; i++) ends[keys[items[i]] + 1]++;
  for (let key = 1; key < ends.length; key++) ends[key] += ends[key - 1];
  for (let i = 0; i < count; i++) out[ends[keys[items[i]]]++] = items[i];
}

/** For a few items, this is quicker than going through every key. It is stable too. */
function sortFewByKey(out: Uint32Array, items: Uint32Array, count: number, keys: Uint16Array): void {
  for (let i = 0; i < count; i++) {
    let at = i;
    for (; at > 0 && keys[out[at - 1]] > keys[items[i]]; at--) out[at] = out[at - 1];
    out[at] = items[i];
  }
}

function isInPass(sightings: Float32Array, at: number, { frustum, texelSize }: View): boolean {
  if (texelSize === 0) return sightings[at + SIGHTING.shown] > 0;
  return seesSphere(frustum, sightings[at], sightings[at + 1], sightings[at + 2], sightings[at + SIGHTING.radius]);
}

export class DrawList {
  /** Indices of records, group after group. Group `level * 2 + mirrored` ends at `ends[group]`. */
  buffer: WebGLBuffer | null = null;
  readonly ends: Uint32Array;
  count = 0;
  private items = new Uint32Array(0);
  private byDepth = new Uint32Array(0);
  private groups = new Uint16Array(0);
  private depths = new Uint16Array(0);
  private readonly depthEnds = new Uint32Array(DEPTH_STEPS + 1);

  constructor(
    private readonly gpu: Gpu,
    private readonly errors: number[],
  ) {
    this.ends = new Uint32Array(errors.length * 2 + 1);
  }

  private grow(capacity: number): void {
    this.items = new Uint32Array(capacity);
    this.byDepth = new Uint32Array(capacity);
    this.groups = new Uint16Array(capacity);
    this.depths = new Uint16Array(capacity);
    this.gpu.release(this.buffer);
    this.buffer = createBuffer(this.gpu, this.gpu.gl.ARRAY_BUFFER, capacity * 4);
  }

  private groupOf(sightings: Float32Array, at: number, { texelSize }: View): number {
    const allowed = Math.max(sightings[at + SIGHTING.tolerance], texelSize * sightings[at + SIGHTING.shrink] * 0.75);
    let level = this.errors.length - 1;
    while (level > 0 && this.errors[level] > allowed) level--;
    return level * 2 + (sightings[at + SIGHTING.mirrored] | 0);
  }

  /** Within a group, near characters come first and hide the rest before they are shaded; blending needs `farFirst`. */
  fill({ sightings, count }: Records, view: View, farFirst: boolean): void {
    if (count > this.items.length) this.grow(Math.max(count * 2, LEAST_CAPACITY));
    this.count = 0;
    for (let i = 0, at = 0; i < count; i++, at += SIGHTING.length) {
      if (!isInPass(sightings, at, view)) continue;
      this.items[this.count++] = i;
      this.groups[i] = this.groupOf(sightings, at, view);
      const depth =
        Math.min(Math.log2(sightings[at + SIGHTING.distance] + 1) * STEPS_PER_DOUBLING, DEPTH_STEPS - 1) | 0;
      this.depths[i] = farFirst ? DEPTH_STEPS - 1 - depth : depth;
    }
    if (this.count === 0) return;
    if (this.count <= FEW) sortFewByKey(this.byDepth, this.items, this.count, this.depths);
    else sortByKey(this.byDepth, this.items, this.count, this.depths, this.depthEnds);
    sortByKey(this.items, this.byDepth, this.count, this.groups, this.ends);
    const { gl } = this.gpu;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.buffer);
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, this.items, 0, this.count);
  }
}
