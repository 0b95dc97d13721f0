/** What the follow camera keeps out of. Its code streams in with the models. */
import type { ReadonlyVec3 } from 'gl-matrix';
import type { App } from '../../src/engine/app.ts';
import { boxAround, emptyBox, overlaps } from '../collision/box.ts';
import { castSphere, createHit } from '../collision/casts.ts';
import { useColliders } from '../collision/colliders.ts';
import { EVERY_LAYER, type Filter, LAYER } from '../collision/layers.ts';
import type { Solid } from '../collision/solids.ts';

/** Trunks may cross the view, but the eye keeps out of them. */
const FILTERS: Record<'eye' | 'view', Filter> = {
  eye: { layer: LAYER.camera, mask: EVERY_LAYER },
  view: { layer: LAYER.camera, mask: EVERY_LAYER & ~LAYER.trunk },
};

export interface Obstacles {
  /** Metres that a sphere can move before it hits something, or Infinity if it can go all of `reach`. */
  sweep(from: ReadonlyVec3, direction: ReadonlyVec3, reach: number, radius: number, what: keyof typeof FILTERS): number;
  /** Whether the box of what was last hit comes within `metres` of a point. */
  hitIsNear(point: ReadonlyVec3, metres: number): boolean;
  terrainUnder(point: ReadonlyVec3): number;
}

export function createObstacles(app: App): Obstacles {
  const { solids, terrainUnder } = useColliders(app);
  const [hit, box] = [createHit(), emptyBox()];
  return {
    sweep: (from, direction, reach, radius, what) =>
      castSphere(hit, solids, from, direction, reach, radius, FILTERS[what]) ? hit.distance : Infinity,
    hitIsNear(point, metres) {
      boxAround(box, point, point, metres);
      return overlaps(solids.byId.get(hit.entity) as Solid, box);
    },
    terrainUnder,
  };
}
