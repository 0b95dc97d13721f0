/**
 * Culls props, picks their levels of detail and orders them near to far, in one counting sort that allocates nothing.
 *
 * Levels are numbered through all meshes, and each mesh's last is an empty one that means "too far to draw". A level
 * has two slots, for plain and for mirrored instances. The result is one array, which the vertex shader reads:
 *
 *   list = [ where each slot's instances start | slot 0's instances, nearest first | slot 1's | … ]
 *
 * A prop's sort key, its slot and band of distance, cannot change until the eye has travelled as far as the nearest
 * boundary between two. So each key is kept until then, and most frames work out only a few.
 * Props that have an Appearance, or are fading between levels, are set aside in lists of the same form.
 */
import type { ReadonlyVec3 } from 'gl-matrix';
import { type Horizon, hidesSphere } from '../../../src/ground/horizon.ts';
import { type Bounds, includeSphere } from '../../../src/math/bounds.ts';
import { ALL_PLANES, type Frustum, planesCutting } from '../../../src/math/frustum.ts';
import { withRoom } from '../../../src/util/grow.ts';
import { GROUP, type LodFade } from '../../materials/lod-fade.ts';
import { CLUSTER_CAPACITY, type Clusters, KIND, SPHERE } from './clusters.ts';
import type { LodLevel, PropMesh } from './prop-mesh.ts';
import { AsideList, type SlotList } from './slot-list.ts';

export interface Viewpoint {
  frustum: Frustum;
  horizon?: Horizon;
  eye: ReadonlyVec3;
  pixelsPerMetre: number;
  /** Above 0 for a shadow map. */
  texelSize: number;
  staticOnly: boolean;
  movingOnly?: boolean;
  casterBounds?: Bounds;
}

/** Bands of distance, by its square root: the last starts at about a kilometre. */
const BAND_BITS = 5;
const BANDS = 1 << BAND_BITS;
/** A shadow map needs no level whose error is under this share of a texel. */
const SHADOW_DETAIL = 0.4;
/** The field of view may change by this share before levels follow, as it does all the time while the player runs. */
const ZOOM_TOLERANCE = 0.02;
/** The key of a prop that is not drawn. One that is set aside has ASIDE minus its level. */
const [HIDDEN, ASIDE] = [-1, -2];
/** The expiry of a key that was never this prop's. */
const UNKNOWN = -1;
const TOO_FAR: LodLevel = { parts: [], error: 0, distance: 0 };

/** Every mesh's levels in one list. A model that has not loaded yet has only the empty level. */
export function numberLevels(meshes: (PropMesh | undefined)[]): LodLevel[] {
  return meshes.flatMap((mesh) => [...(mesh?.levels ?? []), TOO_FAR]);
}

export class Selection implements SlotList {
  list = new Uint32Array(0);
  length = 0;
  readonly counts: Int32Array;
  /** By their nearest instance. */
  readonly slotOrder: Int32Array;
  usedSlots = 0;
  /** For each group but the first. They are left for the caller to `finish`. */
  readonly aside: AsideList[];

  private readonly meshes: (PropMesh | undefined)[];
  private readonly firstLevels: Int32Array;
  /** For each level, the farthest distance at which an instance of scale 1 uses it. */
  private readonly lodDistances: Float32Array;
  private readonly cursors: Int32Array;
  private readonly nearestBands: Uint8Array;
  /** Places in the clusters, as are the indices of the next two. */
  private visible = new Int32Array(0);
  private keys = new Int32Array(0);
  /** The value of `travelled` at which each key expires. */
  private expiries = new Float64Array(0);
  /** Each cluster's `changedAt`, when its keys were last used. */
  private seenAt = new Float64Array(0);
  private travelled = 0;
  /** A key that expires at this or later was right in the frame before. */
  private travelledBefore = 0;
  private asideCount = 0;
  private readonly fade: LodFade | undefined;
  private readonly eye = new Float64Array(3);
  /** What `lodDistances` were worked out for. */
  private pixelsPerMetre = -1;
  private texelSize = 0;
  private detail = 0;
  private minDistance = 0;
  private readonly rowLength: number;

  /** `list` is padded to whole rows of `rowLength`. */
  constructor(meshes: (PropMesh | undefined)[], rowLength = 1, fade?: LodFade) {
    const levels = numberLevels(meshes).length;
    const slots = levels * 2;
    this.meshes = meshes;
    this.rowLength = rowLength;
    this.fade = fade;
    this.aside = Array.from({ length: GROUP.count - 1 }, () => new AsideList(slots, rowLength));
    this.counts = new Int32Array(slots);
    this.slotOrder = new Int32Array(slots);
    this.firstLevels = new Int32Array(meshes.length);
    this.lodDistances = new Float32Array(levels);
    this.cursors = new Int32Array(slots * BANDS);
    this.nearestBands = new Uint8Array(slots);
  }

  listOf(group: number): SlotList {
    return group === GROUP.steady ? this : this.aside[group - 1];
  }

  /** How many of `slotOrder` have an instance within about so many metres. */
  slotsWithin(metres: number): number {
    let count = 0;
    while (count < this.usedSlots && this.nearestBands[this.slotOrder[count]] ** 2 < metres) count++;
    return count;
  }

  /** Returns how many are drawn. `detail` scales the distances at which levels change. */
  select(clusters: Clusters, view: Viewpoint, detail: number): number {
    this.makeRoom(clusters);
    const { list, cursors, keys, visible, eye } = this;
    this.travelledBefore = this.travelled;
    this.travelled += Math.sqrt(
      (view.eye[0] - eye[0]) ** 2 + (view.eye[1] - eye[1]) ** 2 + (view.eye[2] - eye[2]) ** 2,
    );
    eye.set(view.eye);
    const zoomed = Math.abs(view.pixelsPerMetre - this.pixelsPerMetre) > view.pixelsPerMetre * ZOOM_TOLERANCE;
    const changed = zoomed || view.texelSize !== this.texelSize || detail !== this.detail;
    if (changed) this.setLodDistances(view, detail);
    if (changed) this.expireAll(clusters);
    for (let i = 0; i < this.aside.length; i++) this.aside[i].clear();
    this.asideCount = 0;

    const count = this.cull(clusters, view);
    this.placeSlots();
    const { members } = clusters;
    for (let i = 0; i < count; i++) list[cursors[keys[visible[i]]]++] = members[visible[i]];
    return count + this.asideCount;
  }

  /** How many of a used slot's instances are nearer than so many metres, which must be a square number. */
  nearerThan(slot: number, metres: number): number {
    return metres > 0 ? this.cursors[slot * BANDS + Math.min(Math.sqrt(metres), BANDS) - 1] - this.list[slot] : 0;
  }

  private expireAll({ end }: Clusters): void {
    const { expiries, travelledBefore } = this;
    if (!this.fade) this.seenAt.fill(0, 0, end);
    else for (let i = 0; i < end * CLUSTER_CAPACITY; i++) expiries[i] = Math.min(expiries[i], travelledBefore);
  }

  private makeRoom({ count, end }: Clusters): void {
    this.list = withRoom(this.list, this.counts.length + count + this.rowLength);
    this.visible = withRoom(this.visible, count);
    this.keys = withRoom(this.keys, end * CLUSTER_CAPACITY);
    this.expiries = withRoom(this.expiries, end * CLUSTER_CAPACITY);
    this.seenAt = withRoom(this.seenAt, end);
  }

  private setLodDistances({ pixelsPerMetre, texelSize }: Viewpoint, detail: number): void {
    const { meshes, lodDistances } = this;
    this.pixelsPerMetre = pixelsPerMetre;
    this.texelSize = texelSize;
    this.detail = detail;
    this.minDistance = texelSize * pixelsPerMetre * SHADOW_DETAIL;
    for (let model = 0, at = 0; model < meshes.length; model++) {
      const mesh = meshes[model];
      this.firstLevels[model] = at;
      for (let level = 1; mesh && level <= mesh.levels.length; level++, at++) {
        const { levels, entry, radius } = mesh;
        let reach = Math.min(entry.drawDistance ?? Infinity, radius * pixelsPerMetre);
        if (level < levels.length)
          reach = Math.min(reach, Math.max(levels[level].distance, levels[level].error * pixelsPerMetre) * detail);
        if (texelSize > 0 && !entry.castsShadow) reach = -1;
        lodDistances[at] = reach;
      }
      // A level that is good enough early takes the place of those before it.
      for (let level = at - 2; level >= this.firstLevels[model]; level--)
        lodDistances[level] = Math.min(lodDistances[level], lodDistances[level + 1]);
      lodDistances[at++] = Infinity;
    }
  }

  /** Lists what is in view and counts it by key. */
  private cull(clusters: Clusters, { frustum, horizon, staticOnly, movingOnly, casterBounds }: Viewpoint): number {
    const { sizes, bounds, changedAt, spheres, details } = clusters;
    const { counts, cursors, keys, expiries, seenAt, visible, travelled, slotOrder } = this;
    let count = 0;
    for (let i = 0; i < this.usedSlots; i++) cursors.fill(0, slotOrder[i] * BANDS, (slotOrder[i] + 1) * BANDS);
    counts.fill(0);
    for (let cluster = 0; cluster < clusters.end; cluster++) {
      if (clusters.moves(cluster) ? staticOnly : movingOnly) continue;
      const planes = planesCutting(frustum, ALL_PLANES, bounds, cluster * 4);
      if (planes < 0 || hidesSphere(horizon, bounds, cluster * 4)) continue;
      if (seenAt[cluster] !== changedAt[cluster]) this.expireNewcomers(clusters, cluster);
      const first = cluster * CLUSTER_CAPACITY;
      const end = first + sizes[cluster];
      for (let place = first; place < end; place++) {
        const isFresh = expiries[place] > travelled;
        if (isFresh && keys[place] === HIDDEN) continue;
        if (planes > 0 && planesCutting(frustum, planes, spheres, place * 4) < 0) continue;
        if (!isFresh) this.renewKey(place, spheres, details);
        const key = keys[place];
        if (movingOnly && casterBounds && key !== HIDDEN) includeSphere(casterBounds, spheres, place * 4);
        if (key < 0) {
          if (key !== HIDDEN) this.setAside(place, clusters);
          continue;
        }
        if (hidesSphere(horizon, spheres, place * 4)) continue;
        counts[key >> BAND_BITS]++;
        cursors[key]++;
        visible[count++] = place;
      }
    }
    return count;
  }

  private expireNewcomers({ sizes, filledAt, changedAt }: Clusters, cluster: number): void {
    const { expiries, seenAt } = this;
    const first = cluster * CLUSTER_CAPACITY;
    for (let place = first; place < first + sizes[cluster]; place++)
      if (filledAt[place] > seenAt[cluster]) expiries[place] = UNKNOWN;
    seenAt[cluster] = changedAt[cluster];
  }

  private setAside(place: number, { members, details }: Clusters): void {
    const { fade, aside } = this;
    const kind = details[place * 4 - SPHERE.scale + SPHERE.kind];
    const mirrored = kind & KIND.mirrored;
    const changed = kind & KIND.hasAppearance ? GROUP.changed : 0;
    const isFading = fade?.isFading(place);
    aside[(isFading ? GROUP.arriving : 0) + changed - 1].add((ASIDE - this.keys[place]) * 2 + mirrored, members[place]);
    if (fade && isFading) aside[GROUP.leaving + changed - 1].add(fade.leaving[place] * 2 + mirrored, members[place]);
    this.asideCount++;
  }

  private renewKey(place: number, spheres: Float32Array, details: Float32Array): void {
    const { lodDistances, eye, fade } = this;
    const at = place * 4;
    const more = at - SPHERE.scale;
    const squared = (spheres[at] - eye[0]) ** 2 + (spheres[at + 1] - eye[1]) ** 2 + (spheres[at + 2] - eye[2]) ** 2;
    const distance = Math.max(Math.sqrt(squared) - spheres[at + SPHERE.radius], this.minDistance);
    const scale = details[more + SPHERE.scale];
    const finest = this.firstLevels[details[more + SPHERE.model] | 0];
    let level = finest;
    while (distance > lodDistances[level] * scale) level++;
    const band = Math.min(Math.sqrt(distance) | 0, BANDS - 1);
    fade?.follow(place, level, this.expiries[place] >= this.travelledBefore);
    const shown = fade ? fade.shown[place] : level;
    const isFading = fade?.isFading(place);
    const kind = details[more + SPHERE.kind] | 0;
    if (!isFading && lodDistances[shown] === Infinity) this.keys[place] = HIDDEN;
    else this.keys[place] = isFading || kind & KIND.hasAppearance ? ASIDE - shown : (shown * 2 + kind) * BANDS + band;

    const nearer = Math.max(band * band, level > finest ? lodDistances[level - 1] * scale : 0);
    const farther = Math.min(band < BANDS - 1 ? (band + 1) ** 2 : Infinity, lodDistances[level] * scale);
    const slack = Math.min(distance - nearer, farther - distance);
    // The slack of a prop with no size is NaN.
    const isKept = slack > 0 && shown === level && !isFading && details[more + SPHERE.moves] === 0;
    this.expiries[place] = this.travelled + (isKept ? slack : 0);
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
