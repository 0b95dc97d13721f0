/** One model's characters in one pass, grouped so that each group is one instanced draw: by level of detail and by mirroring. */
import { seesSphere } from '../../src/core/frustum.ts';
import type { View } from '../../src/render/view.ts';
import { addInstances } from './instances.ts';
import { SIGHTING, type Sightings } from './sightings.ts';
import type { TexelStream } from './texels.ts';

/** Characters are ordered by steps of distance that widen with it. Half of the steps lie within `MIDDLE` metres. */
const [DEPTH_STEPS, MIDDLE] = [1024, 40];
/** A level may stray by a pixel on screen, and by this share of a texel in a shadow. */
const SHADOW_TEXELS = 0.75;
const FEW = 48;

/** A stable counting sort. Leaves `ends[key]` just past the last item with that key. */
function sortByKey(out: Int32Array, items: Int32Array, count: number, keys: Uint16Array, ends: Int32Array): void {
  ends.fill(0);
  for (let i = 0; i < count; i++) ends[keys[items[i]] + 1]++;
  for (let key = 1; key < ends.length; key++) ends[key] += ends[key - 1];
  for (let i = 0; i < count; i++) out[ends[keys[items[i]]]++] = items[i];
}

/** For a few items, this is quicker than going through every key. It is stable too. */
function sortFewByKey(out: Int32Array, items: Int32Array, count: number, keys: Uint16Array): void {
  for (let i = 0; i < count; i++) {
    let at = i;
    for (; at > 0 && keys[out[at - 1]] > keys[items[i]]; at--) out[at] = out[at - 1];
    out[at] = items[i];
  }
}

function isInPass(values: Float32Array, at: number, { frustum, texelSize }: View): boolean {
  if (texelSize === 0) return values[at + SIGHTING.shown] > 0;
  return seesSphere(frustum, values[at], values[at + 1], values[at + 2], values[at + SIGHTING.radius]);
}

const depthEnds = new Int32Array(DEPTH_STEPS + 1);

export class DrawList {
  /** Its run of the instances. Group `level * 2 + mirrored` ends `ends[group]` after the first. */
  first = 0;
  count = 0;
  readonly ends: Int32Array;
  private items = new Int32Array(0);
  private byDepth = new Int32Array(0);
  private groups = new Uint16Array(0);
  private depths = new Uint16Array(0);

  constructor(
    readonly instances: TexelStream,
    private readonly errors: number[],
    /** For blending. Otherwise near characters come first, and hide the rest before they are shaded. */
    readonly farFirst = false,
  ) {
    this.ends = new Int32Array(errors.length * 2 + 1);
  }

  fill(sightings: Sightings, view: View): void {
    if (sightings.count > this.items.length) this.grow(sightings.count * 2);
    this.choose(sightings, view);
    const { items, byDepth, count } = this;
    if (count === 0) return;
    if (count <= FEW) sortFewByKey(byDepth, items, count, this.depths);
    else sortByKey(byDepth, items, count, this.depths, depthEnds);
    sortByKey(items, byDepth, count, this.groups, this.ends);
    this.first = addInstances(this.instances, sightings.values, items, count);
  }

  private choose({ values, count }: Sightings, view: View): void {
    const { items, groups, depths, errors, farFirst } = this;
    const texel = view.texelSize * SHADOW_TEXELS;
    let chosen = 0;
    // Each starts from the level of the one before, which is often its neighbour.
    let level = 0;
    for (let i = 0, at = 0; i < count; i++, at += SIGHTING.length) {
      if (!isInPass(values, at, view)) continue;
      const allowed = Math.max(values[at + SIGHTING.pixel], texel * values[at + SIGHTING.shrink]);
      while (level > 0 && errors[level] > allowed) level--;
      while (level < errors.length - 1 && errors[level + 1] <= allowed) level++;
      const nearness = (((DEPTH_STEPS - 1) * MIDDLE) / (values[at + SIGHTING.distance] + MIDDLE)) | 0;
      items[chosen++] = i;
      groups[i] = level * 2 + values[at + SIGHTING.mirrored];
      depths[i] = farFirst ? nearness : DEPTH_STEPS - 1 - nearness;
    }
    this.count = chosen;
  }

  private grow(capacity: number): void {
    this.items = new Int32Array(capacity);
    this.byDepth = new Int32Array(capacity);
    this.groups = new Uint16Array(capacity);
    this.depths = new Uint16Array(capacity);
  }
}
