/** Things to push, throw and float. Most lie at a marker named for their model: "apple-1", "apple-2" and so on. */
import { addComponent, set } from 'bitecs';
import { quat, vec3 } from 'gl-matrix';
import {
  type App,
  addTrigger,
  applyForce,
  Body,
  Collider,
  carry,
  FOOTSTEPS,
  Follow,
  onContact,
  positionOf,
  release,
  setParent,
  spawnAt,
  Transform,
  useCamera,
  usePlayer,
  useSounds,
  useWater,
  type Values,
  Walker,
  writeVector,
  yawOf,
} from 'highmeadow';
import { PLUNGING, showSplash } from './effects.ts';
import { distanceTo, type Stand, spawnProp, usePlaces } from './places.ts';
import { addUsable } from './usable.ts';

/** Metres a second. */
interface Toss {
  label: string;
  ahead: number;
  up: number;
}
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
/** Metres from the player at which a raft has been left, and finds its own way back. */
const ABANDONED = 60;
const STROKE = { seconds: 1.5, newtons: 2600 };

const point = vec3.create();

function makeThrowable(app: App, entity: number, name: string, toss: Toss): void {
  const [player, bodies] = [usePlayer(app), app.query(Body)];
  const [pickUp, isHeld] = [`Pick up the ${name}`, (): boolean => Body.carrier[entity] === player];
  function use(): void {
    if (!isHeld()) return void carry(entity, player);
    const [yaw, speed] = [yawOf(player), toss.ahead + Walker.groundSpeed[player] * 0.6];
    release(entity, [Math.sin(yaw) * speed, toss.up, Math.cos(yaw) * speed]);
  }
  const hasFreeHands = (): boolean => !bodies.some((body) => Body.carrier[body] === player);
  const label = (): string => (isHeld() ? toss.label : Body.isSimulated[entity] && hasFreeHands() ? pickUp : '');
  addUsable(app, entity, { reach: 2, label, use, isInHand: isHeld });
}

/** A stroke drives it the way that the camera looks. */
function makeRaft(app: App, raft: number, mooring: Stand): void {
  const [player, camera] = [usePlayer(app), useCamera(app)];
  const stroke = { until: 0 };
  function use(): void {
    stroke.until = app.time.elapsed + STROKE.seconds;
    useSounds(app).play(FOOTSTEPS.water[0], { volume: 0.6, rate: 0.7 });
  }
  addUsable(app, raft, { reach: 2, label: () => (Walker.support[player] === raft ? 'Paddle' : ''), use });
  app.addSystem('fixed', 'things', ({ elapsed }) => {
    if (elapsed >= stroke.until) return;
    vec3.set(point, Math.sin(Follow.yaw[camera]), 0, Math.cos(Follow.yaw[camera]));
    applyForce(raft, vec3.scale(point, point, STROKE.newtons));
  });
  app.every(2, () => {
    const isAdrift = distanceTo(raft, mooring.position) > 4;
    if (isAdrift && distanceTo(player, positionOf(point, raft)) > ABANDONED) putBack(raft, mooring);
  });
}

function splashes(app: App): void {
  const [water, bodies] = [useWater(app), app.query(Body)];
  app.addSystem('fixed', 'things', ({ delta }) => {
    for (let i = 0; i < bodies.length; i++) {
      const fall = -Body.velocity[bodies[i] * 3 + 1];
      if (fall < PLUNGING) continue;
      const height = positionOf(point, bodies[i])[1];
      point[1] = water.surfaceAt(point[0], point[2], height);
      if (height > point[1] && height - fall * delta <= point[1]) showSplash(app, point);
    }
  });
}

/** A prop that becomes a body when the player first comes near. */
export function spawnThing(app: App, model: string, place: Stand): number {
  const [{ body, collider, toss }, { world }] = [THINGS[model], app];
  const [entity, alarm] = [spawnProp(app, model, place), spawnAt(app, place.position)];
  addComponent(world, entity, set(Collider, collider));
  if (toss) makeThrowable(app, entity, model, toss);
  function wake(): void {
    addComponent(world, entity, set(Body, body));
    app.despawn(alarm);
  }
  setParent(world, alarm, entity);
  addTrigger(world, alarm, { radius: WAKING, onEnter: wake });
  return entity;
}

/** Sets a thing down at rest. */
export function putBack(entity: number, { position, yaw }: Stand): void {
  writeVector(Transform.position, entity, position);
  writeVector(Transform.rotation, entity, quat.setAxisAngle(quat.create(), [0, 1, 0], yaw));
  for (const column of [Body.velocity, Body.spin]) writeVector(column, entity, [0, 0, 0]);
}

export function things(app: App): void {
  const places = usePlaces(app);
  for (const model of ['apple', 'ball', 'crate', 'barrel'])
    for (const place of places.numbered(model)) spawnThing(app, model, place);
  for (const mooring of places.numbered('raft')) makeRaft(app, spawnThing(app, 'raft', mooring), mooring);
  splashes(app);
  onContact(app, Body, {
    onBegin({ entity, speed }) {
      const knock = { position: positionOf(point, entity), volume: Math.min(speed / 10, 0.6) };
      if (speed > 1.5) useSounds(app).play(FOOTSTEPS.wood[0], { ...knock, rate: Body.mass[entity] < 1 ? 1.5 : 0.8 });
    },
  });
}
