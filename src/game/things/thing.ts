/** The kinds of loose thing, and how one is put into the world. */
import { addComponent, set } from 'bitecs';
import { quat } from 'gl-matrix';
import {
  type App,
  addTrigger,
  Body,
  Collider,
  setParent,
  spawnAt,
  Transform,
  type Values,
  writeVector,
} from 'highmeadow';
import { type Stand, spawnProp } from '../places.ts';
import { makeThrowable, type Toss } from './handling.ts';

const LOB = { label: 'Throw', ahead: 8, up: 4.5 };
const ROLL = { label: 'Bowl', ahead: 10, up: 0 };

/** Those with a `toss` can be picked up. */
const THINGS: Record<string, { body: Values<typeof Body>; collider: Values<typeof Collider>; toss?: Toss }> = {
  apple: { body: { mass: 0.3, buoyancy: 1.5, spinDrag: 4 }, collider: { shape: 'sphere', bounce: 0.25 }, toss: LOB },
  ball: { body: { mass: 0.5, buoyancy: 6, drag: 0.25 }, collider: { shape: 'sphere', bounce: 0.75 }, toss: LOB },
  crate: { body: { mass: 14, buoyancy: 2.5 }, collider: { shape: 'box' }, toss: LOB },
  barrel: { body: { mass: 40 }, collider: { shape: 'hull' } },
  raft: { body: { mass: 400, buoyancy: 2.6 }, collider: { shape: 'box' } },
  bowl: { body: { mass: 5 }, collider: { shape: 'sphere', bounce: 0.1 }, toss: ROLL },
  skittle: { body: { mass: 1 }, collider: { shape: 'hull', bounce: 0.3 } },
  cheese: { body: { mass: 45, drag: 0.6, spinDrag: 2, asleep: true }, collider: { shape: 'sphere' } },
};
/** Metres from the player at which a thing becomes a body. Physics is a large download, which waits for the first. */
const WAKING = 70;

/** A prop that becomes a body when the player first comes near. */
export function spawnThing(app: App, model: string, place: Stand): number {
  const [{ body, collider, toss }, { world }] = [THINGS[model], app];
  const [entity, zone] = [spawnProp(app, model, place), spawnAt(app, place.position)];
  addComponent(world, entity, set(Collider, collider));
  if (toss) makeThrowable(app, entity, model, toss);
  function wake(): void {
    addComponent(world, entity, set(Body, body));
    app.despawn(zone);
  }
  setParent(world, zone, entity);
  addTrigger(world, zone, { radius: WAKING, onEnter: wake });
  return entity;
}

/** Sets a thing down at rest. */
export function putBack(entity: number, { position, yaw }: Stand): void {
  writeVector(Transform.position, entity, position);
  writeVector(Transform.rotation, entity, quat.setAxisAngle(quat.create(), [0, 1, 0], yaw));
  for (const column of [Body.velocity, Body.spin]) writeVector(column, entity, [0, 0, 0]);
}
