/**
 * One model's characters in one pass, as the instances that skinning.glsl reads. They are grouped so that each group
 * is one draw: by their GROUP, by level of detail and by mirroring. Near ones come first, and hide the rest.
 */

import type { TexelStream } from '../../../src/gl/texel-stream.ts';
import { includeSphere } from '../../../src/math/bounds.ts';
import { ALL_PLANES, planesCutting } from '../../../src/math/frustum.ts';
import type { View } from '../../../src/render/view.ts';
import { GROUP, type LodFade } from '../../materials/lod-fade.ts';
import type { Visibility } from './visibility.ts';
import { LOOK, RECORD, VISIBLE } from './visibility-record.ts';

/** Characters are ordered by steps of distance that widen with it. Half of the steps lie within `MIDDLE` metres. */
const DEPTH_STEPS = 1024;
const MIDDLE = 40;
/**
 * A level's error may be a pixel on screen. In a shadow it may be so many pixels or texels: a third of it is in colours
 * and normals, which a shadow does not show.
 */
const [SHADOW_PIXELS, SHADOW_TEXELS] = [2, 1.15];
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

function isInPass(values: Float32Array, at: number, { frustum, texelSize, nearest, eye, reach }: View): boolean {
  if (texelSize === 0) return values[at + RECORD.visible] === VISIBLE.shown;
  if (values[at + RECORD.visible] === VISIBLE.culled || values[at + RECORD.distance] < nearest) return false;
  const squared = (values[at] - eye[0]) ** 2 + (values[at + 1] - eye[1]) ** 2 + (values[at + 2] - eye[2]) ** 2;
  if (squared > Math.max(reach, values[at + RECORD.radius] + reach * 0.75) ** 2) return false;
  return planesCutting(frustum, ALL_PLANES, values, at) >= 0;
}

export class DrawList {
  /** Its run of the instances. Each draw ends `ends[draw]` after the first. */
  first = 0;
  count = 0;
  /** Characters: one that is between levels is two instances. */
  characters = 0;
  readonly groups: number;
  readonly ends: Int32Array;
  /** For each instance as it is chosen: its visibility record, its draw, its depth, and its place in the run. */
  private chosen = new Int32Array(0);
  private draws = this.chosen;
  private depths = this.chosen;
  private places = this.chosen;
  private byDepth = this.chosen;
  /** The visibility record at each place. */
  records = this.chosen;
  /** By record: one more than its entity if it was in the last frame's list, and otherwise 0. */
  private seen = this.chosen;

  constructor(
    readonly instances: TexelStream,
    readonly errors: number[],
    private readonly fade?: LodFade,
  ) {
    this.groups = fade ? GROUP.count : GROUP.arriving;
    this.ends = new Int32Array(this.groups * errors.length * 2 + 1);
  }

  fill(visibility: Visibility, view: View): void {
    if (visibility.count * 2 > this.chosen.length) this.grow(visibility.count * 4);
    this.choose(visibility, view);
    if (this.count === 0) return;
    this.place();
    this.write(visibility);
  }

  /** The first of a level's two draws. The second is of the mirrored. */
  drawOf(group: number, level: number): number {
    return (group * this.errors.length + level) * 2;
  }

  levelOf(draw: number): number {
    return (draw >> 1) % this.errors.length;
  }

  startOf(draw: number): number {
    return draw > 0 ? this.ends[draw - 1] : 0;
  }

  private choose({ values, count, entities }: Visibility, view: View): void {
    const { errors, fade, seen } = this;
    const texel = view.texelSize * SHADOW_TEXELS;
    this.count = this.characters = 0;
    // Each starts from the level of the one before, which is often its neighbour.
    let level = 0;
    for (let record = 0, at = 0; record < count; record++, at += RECORD.length) {
      if (!isInPass(values, at, view)) {
        seen[record] = 0;
        continue;
      }
      if (view.movingOnly) includeSphere(view.casterBounds, values, at);
      let allowed = values[at + RECORD.pixel];
      if (texel > 0) allowed = Math.max(allowed * SHADOW_PIXELS, texel * values[at + RECORD.shrink]);
      while (level > 0 && errors[level] > allowed) level--;
      while (level < errors.length - 1 && errors[level + 1] <= allowed) level++;
      fade?.follow(record, level, seen[record] === entities[record] + 1);
      seen[record] = entities[record] + 1;
      this.characters++;
      if (!fade?.isFading(record)) this.add(values, record, GROUP.steady, fade ? fade.shown[record] : level);
      else {
        this.add(values, record, GROUP.arriving, fade.shown[record]);
        this.add(values, record, GROUP.leaving, fade.leaving[record]);
      }
    }
  }

  private add(values: Float32Array, record: number, group: number, level: number): void {
    const at = record * RECORD.length;
    const changed = values[at + RECORD.look] === LOOK.plain ? 0 : GROUP.changed;
    const nearness = (((DEPTH_STEPS - 1) * MIDDLE) / (values[at + RECORD.distance] + MIDDLE)) | 0;
    this.chosen[this.count] = record;
    this.draws[this.count] = this.drawOf(group + changed, level) + values[at + RECORD.mirrored];
    this.depths[this.count++] = DEPTH_STEPS - 1 - nearness;
  }

  private place(): void {
    const { draws, byDepth, places, ends, count } = this;
    sortByDepth(byDepth, this.depths, count);
    findStarts(ends, draws, count);
    for (let i = 0; i < count; i++) places[byDepth[i]] = ends[draws[byDepth[i]]]++;
  }

  /** An instance is a texel: its transform's slot, its pose, and its run of the lists. */
  private write({ values, firstSlot }: Visibility): void {
    const { instances, chosen, places, records, count } = this;
    this.first = instances.length;
    const start = instances.extend(count);
    const { data } = instances;
    for (let i = 0; i < count; i++) {
      const from = chosen[i] * RECORD.length;
      const at = start + places[i] * 4;
      records[places[i]] = chosen[i];
      data[at] = firstSlot + chosen[i];
      data[at + 1] = values[from + RECORD.pose];
      data[at + 2] = values[from + RECORD.firstShape];
      data[at + 3] = values[from + RECORD.listed];
    }
  }

  private grow(capacity: number): void {
    const lists = Array.from({ length: 7 }, () => new Int32Array(capacity));
    [this.chosen, this.draws, this.depths, this.places, this.byDepth, this.records, this.seen] = lists;
  }
}
