/** The rectangles that grass keeps off, in the world: each Clearing, and the footprint of each prop that has none. */
import { hasComponent } from 'bitecs';
import { Clearing, clearingChanged } from '../../components/clearing.ts';
import { NOBODY } from '../../components/fields.ts';
import { readVector } from '../../components/store.ts';
import { Transform, yawOf } from '../../components/transform.ts';
import { resource } from '../../src/engine/app.ts';
import { EntityMap, EntitySet } from '../../src/engine/entity-set.ts';
import type { Quad } from '../../src/formats/gltf/model.ts';
import { withRoom } from '../../src/util/grow.ts';
import { STAMP_WIDTH } from './footprints.ts';

/** Clearings seldom move, so each frame looks for a change in only this many. */
const CHECKS_PER_FRAME = 64;

export interface ClearingStamps {
  /** The first `count` stamps. */
  data: Float32Array;
  count: number;
  /** Goes up whenever they change. */
  version: number;
  /** In the prop's own X and Z, as a Clearing's `rect`. Set it again when the prop has moved. */
  setFootprint(entity: number, rect: Quad | undefined): void;
  update(): void;
}

const stamp = new Float32Array(STAMP_WIDTH);
const ownRect: Quad = [0, 0, 0, 0];

function writeStamp(entity: number, rect: Quad): void {
  const { position, scale } = Transform;
  const yaw = yawOf(entity);
  const cos = Math.cos(yaw);
  const sin = Math.sin(yaw);
  const x = ((rect[0] + rect[2]) / 2) * scale[entity * 3];
  const z = ((rect[1] + rect[3]) / 2) * scale[entity * 3 + 2];
  const halfX = ((rect[2] - rect[0]) / 2) * scale[entity * 3];
  const halfZ = ((rect[3] - rect[1]) / 2) * scale[entity * 3 + 2];
  stamp[0] = position[entity * 3] + x * cos + z * sin;
  stamp[1] = position[entity * 3 + 2] - x * sin + z * cos;
  stamp[4] = halfX * cos;
  stamp[5] = -halfX * sin;
  stamp[6] = halfZ * sin;
  stamp[7] = halfZ * cos;
}

export const useClearingStamps = resource((app): ClearingStamps => {
  const clearings = app.query(Clearing);
  const footprints = new EntityMap<Quad>();
  /** `stamped` is in the order of `data`. */
  const [stamped, changed] = [new EntitySet(), new EntitySet()];
  let checked = 0;
  let lastMoved = NOBODY;

  for (const entity of clearings) changed.add(entity);
  app.onDispose(clearingChanged.listen((entity) => changed.add(entity)));

  function erase(entity: number): boolean {
    const index = stamped.indexOf(entity);
    if (index < 0) return false;
    stamped.delete(entity);
    stamps.data.copyWithin(index * STAMP_WIDTH, stamped.size * STAMP_WIDTH, (stamped.size + 1) * STAMP_WIDTH);
    return true;
  }

  function write(entity: number, rect: Quad): boolean {
    let differs = stamped.indexOf(entity) < 0;
    stamped.add(entity);
    stamps.data = withRoom(stamps.data, stamped.size * STAMP_WIDTH);
    writeStamp(entity, rect);
    for (let k = 0, at = stamped.indexOf(entity) * STAMP_WIDTH; k < STAMP_WIDTH; k++, at++) {
      differs ||= stamps.data[at] !== stamp[k];
      stamps.data[at] = stamp[k];
    }
    return differs;
  }

  /** Returns whether the entity's stamp was out of date. */
  function refresh(entity: number): boolean {
    const rect = hasComponent(app.world, entity, Clearing)
      ? readVector(ownRect, Clearing.rect, entity)
      : footprints.get(entity);
    return rect ? write(entity, rect) : erase(entity);
  }

  /** A clearing that keeps moving is found at once. */
  function findMoved(): boolean {
    if (lastMoved !== NOBODY && refresh(lastMoved)) return true;
    for (let left = Math.min(CHECKS_PER_FRAME, clearings.length); left > 0; left--, checked++) {
      checked %= clearings.length;
      if (!refresh(clearings[checked])) continue;
      lastMoved = clearings[checked];
      return true;
    }
    return false;
  }

  const stamps: ClearingStamps = {
    data: new Float32Array(0),
    count: 0,
    version: 0,
    setFootprint(entity, rect) {
      if (rect || footprints.has(entity)) changed.add(entity);
      if (rect) footprints.set(entity, rect);
      else footprints.delete(entity);
    },
    update() {
      for (let i = 0; i < changed.size; i++) if (refresh(changed.list[i])) stamps.version++;
      changed.clear();
      if (findMoved()) {
        clearings.forEach(refresh);
        stamps.version++;
      }
      stamps.count = stamped.size;
    },
  };
  return stamps;
});
