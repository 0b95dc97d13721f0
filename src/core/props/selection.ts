/**
 * Culls props, picks their levels of detail and orders them near to far, in one counting sort that allocates nothing.
 *
 * Levels are numbered through all shapes, and each shape's last is an empty one that means "too far to draw". A level
 * has two slots, for plain and for mirrored copies. The result is one array, which the vertex shader reads:
 *
 *   list = [ where each slot's entities start | slot 0's entities, nearest first | slot 1's | … ]
 */
import type { ReadonlyVec3 } from 'gl-matrix';
import { type Frustum, seesSphere } from '../frustum.ts';
import type { Shape, ShapeLevel } from './shape.ts';

/** What is known of each entity for culling: `length` floats from entity × length. */
export const SPHERE = {
  x: 0,
  y: 1,
  z: 2,
  radius: 3,
  inverseScale: 4,
  model: 5,
  mirrored: 6,
  moves: 7,
  length: 8,
} as const;

export interface Viewpoint {
  frustum: Frustum;
  eye: ReadonlyVec3;
  pixelsPerMetre: number;
  /** Above 0 for a shadow map. */
  texelSize: number;
  staticOnly: boolean;
}

/** Bands of distance, by its square root: the last starts at about a kilometre. */
const BANDS = 32;
/** A shadow map needs no level whose error is under this share of a texel. */
const SHADOW_DETAIL = 0.4;
const TOO_FAR: ShapeLevel = { parts: [], error: 0, distance: 0 };

/** Every shape's levels in one list. A model that has not loaded yet has only the empty level. */
export function numberLevels(shapes: (Shape | undefined)[]): ShapeLevel[] {
  return shapes.flatMap((shape) => [...(shape?.levels ?? []), TOO_FAR]);
}

export class Selection {
  readonly list: Uint32Array;
  /** How much of `list` is filled. */
  length = 0;
  /** Entities in each slot. */
  readonly counts: Int32Array;
  /** The first `usedSlots` are the slots that hold any, by their nearest entity. */
  readonly slotOrder: Int32Array;
  usedSlots = 0;

  private readonly shapes: (Shape | undefined)[];
  private readonly firstLevels: Int32Array;
  /** For each level, the distance to which it serves a copy of scale 1. */
  private readonly reaches: Float32Array;
  private readonly cursors: Int32Array;
  private readonly nearestBands: Uint8Array;
  private readonly seen: Int32Array;
  private readonly keys: Int32Array;

  /** `capacity` is the most entities; `list` is padded to whole rows of `rowLength`. */
  constructor(shapes: (Shape | undefined)[], capacity: number, rowLength = 1) {
    const levels = numberLevels(shapes).length;
    const slots = levels * 2;
    this.shapes = shapes;
    this.list = new Uint32Array(Math.ceil((slots + capacity) / rowLength) * rowLength);
    this.counts = new Int32Array(slots);
    this.slotOrder = new Int32Array(slots);
    this.firstLevels = new Int32Array(shapes.length);
    this.reaches = new Float32Array(levels);
    this.cursors = new Int32Array(slots * BANDS);
    this.nearestBands = new Uint8Array(slots);
    this.seen = new Int32Array(capacity);
    this.keys = new Int32Array(capacity);
  }

  /** Returns how many are drawn. `detail` scales the distances at which levels change. */
  select(entities: readonly number[], spheres: Float32Array, view: Viewpoint, detail: number): number {
    this.setReaches(view, detail);
    const count = this.cull(entities, spheres, view);
    this.placeSlots();
    const { list, cursors, keys, seen } = this;
    for (let i = 0; i < count; i++) list[cursors[keys[i]]++] = seen[i];
    return count;
  }

  private setReaches({ pixelsPerMetre, texelSize }: Viewpoint, detail: number): void {
    const { shapes, reaches } = this;
    for (let model = 0, at = 0; model < shapes.length; model++) {
      const shape = shapes[model];
      this.firstLevels[model] = at;
      if (shape) {
        const { levels, entry, radius } = shape;
        const hidden = texelSize > 0 && !entry.castsShadow;
        const farthest = hidden ? -1 : Math.min(entry.drawDistance ?? Infinity, radius * pixelsPerMetre);
        for (let next = 1; next < levels.length; next++)
          reaches[at++] = Math.min(
            Math.max(levels[next].distance, levels[next].error * pixelsPerMetre) * detail,
            farthest,
          );
        if (levels.length > 0) reaches[at++] = farthest;
      }
      reaches[at++] = Infinity;
    }
  }

  private cull(entities: readonly number[], spheres: Float32Array, view: Viewpoint): number {
    const { firstLevels, reaches, counts, cursors, keys, seen } = this;
    const { frustum, staticOnly } = view;
    const eyeX = view.eye[0];
    const eyeY = view.eye[1];
    const eyeZ = view.eye[2];
    const leastDistance = view.texelSize * view.pixelsPerMetre * SHADOW_DETAIL;
    let count = 0;
    cursors.fill(0);
    counts.fill(0);
    for (let i = 0; i < entities.length; i++) {
      const at = entities[i] * SPHERE.length;
      const x = spheres[at + SPHERE.x];
      const y = spheres[at + SPHERE.y];
      const z = spheres[at + SPHERE.z];
      const radius = spheres[at + SPHERE.radius];
      if (!seesSphere(frustum, x, y, z, radius) || (staticOnly && spheres[at + SPHERE.moves] > 0)) continue;

      const gap = Math.sqrt((x - eyeX) * (x - eyeX) + (y - eyeY) * (y - eyeY) + (z - eyeZ) * (z - eyeZ)) - radius;
      const distance = Math.max(gap, leastDistance);
      const scaled = distance * spheres[at + SPHERE.inverseScale];
      let level = firstLevels[spheres[at + SPHERE.model] | 0];
      while (scaled > reaches[level]) level++;
      if (reaches[level] === Infinity) continue;

      const band = Math.min(Math.sqrt(distance) | 0, BANDS - 1);
      const slot = level * 2 + (spheres[at + SPHERE.mirrored] | 0);
      const key = slot * BANDS + band;
      counts[slot]++;
      cursors[key]++;
      keys[count] = key;
      seen[count++] = entities[i];
    }
    return count;
  }

  /** Turns each band's count into its place in the list, and orders the slots. */
  private placeSlots(): void {
    const { list, cursors, counts, nearestBands, slotOrder } = this;
    let end = counts.length;
    let used = 0;
    for (let slot = 0; slot < counts.length; slot++) {
      list[slot] = end;
      if (counts[slot] === 0) continue;
      for (let band = 0; band < BANDS; band++) {
        const size = cursors[slot * BANDS + band];
        if (end === list[slot]) nearestBands[slot] = band;
        cursors[slot * BANDS + band] = end;
        end += size;
      }
      // An insertion sort: a view uses few slots.
      let at = used++;
      for (; at > 0 && nearestBands[slotOrder[at - 1]] > nearestBands[slot]; at--) slotOrder[at] = slotOrder[at - 1];
      slotOrder[at] = slot;
    }
    this.length = end;
    this.usedSlots = used;
  }
}
