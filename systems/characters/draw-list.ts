/**
 * One model's characters in one pass, as the instances that character.vert reads. They are grouped so that each group
 * is one draw, by level of detail and by mirroring, and ordered by distance within it.
 */
import { Character } from '../../components/character.ts';
import { Transform } from '../../components/transform.ts';
import { seesSphere } from '../../src/core/frustum.ts';
import type { View } from '../../src/render/view.ts';
import { SIGHTING, type Sightings } from './sightings.ts';
import type { TexelStream } from './texels.ts';

const INSTANCE_TEXELS = 4;
/** Characters are ordered by steps of distance that widen with it. Half of the steps lie within `MIDDLE` metres. */
const DEPTH_STEPS = 1024;
const MIDDLE = 40;
/** A level may stray by a pixel on screen, and by this share of a texel in a shadow. */
const SHADOW_TEXELS = 0.75;
const FEW = 48;

/** The first step of a counting sort: leaves `starts[key]` at the place of the first item with that key. */
function findStarts(starts: Int32Array, keys: Int32Array, count: number): void {
  starts.fill(0);
  for (let i = 0; i < count; i++) starts[keys[i] + 1]++;
  for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
}

const depthStarts = new Int32Array(DEPTH_STEPS + 1);

/** Lists 0 to `count` by depth. For a few, insertion is quicker than going through every step. */
function sortByDepth(order: Int32Array, depths: Int32Array, count: number): void {
  if (count > FEW) {
    findStarts(depthStarts, depths, count);
    for (let i = 0; i < count; i++) order[depthStarts[depths[i]]++] = i;
    return;
  }
  for (let i = 0; i < count; i++) {
    let at = i;
    for (; at > 0 && depths[order[at - 1]] > depths[i]; at--) order[at] = order[at - 1];
    order[at] = i;
  }
}

function isInPass(values: Float32Array, at: number, { frustum, texelSize }: View): boolean {
  if (texelSize === 0) return values[at + SIGHTING.shown] > 0;
  return seesSphere(frustum, values[at], values[at + 1], values[at + 2], values[at + SIGHTING.radius]);
}

function writeInstance(out: Float32Array, at: number, values: Float32Array, from: number): void {
  const { position, rotation, scale } = Transform;
  const { tint } = Character;
  const entity = values[from + SIGHTING.entity] | 0;
  const triple = entity * 3;
  out[at] = position[triple];
  out[at + 1] = position[triple + 1];
  out[at + 2] = position[triple + 2];
  out[at + 3] = values[from + SIGHTING.firstBone];
  out[at + 4] = rotation[entity * 4];
  out[at + 5] = rotation[entity * 4 + 1];
  out[at + 6] = rotation[entity * 4 + 2];
  out[at + 7] = rotation[entity * 4 + 3];
  out[at + 8] = scale[triple];
  out[at + 9] = scale[triple + 1];
  out[at + 10] = scale[triple + 2];
  out[at + 11] = values[from + SIGHTING.firstShape];
  out[at + 12] = tint[triple];
  out[at + 13] = tint[triple + 1];
  out[at + 14] = tint[triple + 2];
  out[at + 15] = values[from + SIGHTING.listed];
}

export class DrawList {
  /** Its run of the instances. Group `level * 2 + mirrored` ends `ends[group]` after the first. */
  first = 0;
  count = 0;
  readonly ends: Int32Array;
  /** For each chosen character: where its sighting starts, its group, its depth, and its place in the run. */
  private chosen = new Int32Array(0);
  private groups = this.chosen;
  private depths = this.chosen;
  private places = this.chosen;
  private byDepth = this.chosen;

  constructor(
    readonly instances: TexelStream,
    private readonly errors: number[],
    /** For blending. Otherwise near characters come first, and hide the rest before they are shaded. */
    readonly farFirst = false,
  ) {
    this.ends = new Int32Array(errors.length * 2 + 1);
  }

  fill(sightings: Sightings, view: View): void {
    if (sightings.count > this.chosen.length) this.grow(sightings.count * 2);
    this.choose(sightings, view);
    if (this.count === 0) return;
    this.place();
    this.write(sightings);
  }

  private choose({ values, count }: Sightings, view: View): void {
    const { chosen, groups, depths, errors, farFirst } = this;
    const texel = view.texelSize * SHADOW_TEXELS;
    let i = 0;
    // Each starts from the level of the one before, which is often its neighbour.
    let level = 0;
    for (let at = 0; at < count * SIGHTING.length; at += SIGHTING.length) {
      if (!isInPass(values, at, view)) continue;
      const allowed = Math.max(values[at + SIGHTING.pixel], texel * values[at + SIGHTING.shrink]);
      while (level > 0 && errors[level] > allowed) level--;
      while (level < errors.length - 1 && errors[level + 1] <= allowed) level++;
      const nearness = (((DEPTH_STEPS - 1) * MIDDLE) / (values[at + SIGHTING.distance] + MIDDLE)) | 0;
      chosen[i] = at;
      groups[i] = level * 2 + values[at + SIGHTING.mirrored];
      depths[i++] = farFirst ? nearness : DEPTH_STEPS - 1 - nearness;
    }
    this.count = i;
  }

  private place(): void {
    const { groups, byDepth, places, ends, count } = this;
    sortByDepth(byDepth, this.depths, count);
    findStarts(ends, groups, count);
    for (let i = 0; i < count; i++) places[byDepth[i]] = ends[groups[byDepth[i]]]++;
  }

  /** Reads the components in their own order, which is far quicker than in the order of drawing. */
  private write({ values }: Sightings): void {
    const { instances, chosen, places, count } = this;
    this.first = instances.length / INSTANCE_TEXELS;
    const start = instances.extend(count * INSTANCE_TEXELS);
    const { data } = instances;
    for (let i = 0; i < count; i++) writeInstance(data, start + places[i] * INSTANCE_TEXELS * 4, values, chosen[i]);
  }

  private grow(capacity: number): void {
    const lists = Array.from({ length: 5 }, () => new Int32Array(capacity));
    [this.chosen, this.groups, this.depths, this.places, this.byDepth] = lists;
  }
}
