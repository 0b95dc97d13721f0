import { hasComponent, type World } from 'bitecs';
import { quat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { InputError } from '../src/util/errors.ts';
import { Collider } from './collider.ts';
import { defineComponent } from './define.ts';
import { NOBODY } from './fields.ts';
import { bytes, field, floats } from './growing.ts';
import { Interpolated } from './interpolated.ts';
import { readVector, writeVector } from './store.ts';
import { Trampler } from './trampler.ts';
import { positionOf, Transform } from './transform.ts';

/**
 * A rigid body, shaped by its Collider and those of its children. Writing its Transform or velocity takes effect in the
 * next step; change the rest with `setComponent`.
 */
export const Body = defineComponent(
  'Body',
  {
    /** A kinematic body goes where its velocity or its Transform says, and nothing stops it. */
    type: field.choice(['dynamic', 'kinematic']),
    /** Kilograms. */
    mass: field.number({ default: 10, min: 0.001 }),
    /** Metres a second, and radians a second about each of the world's axes. */
    velocity: field.vector(),
    spin: field.vector(),
    /** The rates at which those two die away, per second. */
    drag: field.number({ default: 0.02, min: 0 }),
    spinDrag: field.number({ default: 0.6, min: 0 }),
    /** Times the Earth's. */
    gravity: field.number({ default: 1 }),
    /** The lift of water on all of it, over its weight: at 2 it floats half under, and below 1 it sinks. */
    buoyancy: field.number({ default: 2, min: 0, max: 20 }),
    /** One that has come to rest is not simulated until something disturbs it. */
    asleep: field.boolean(),
    /** The walker that holds it. See `carry`. */
    carrier: field.entity(),
    /** What the next step will apply: newton seconds, and their moment about its centre of mass. */
    impulse: floats(3),
    moment: floats(3),
    /** Its centre of mass, in metres from its origin along its own axes. */
    centre: floats(3),
    /** 0 for a kinematic body, and while a dynamic one waits for Rapier or for a model. */
    isSimulated: bytes(),
  },
  { requires: [Collider, Interpolated, Trampler] },
);

export const isDynamic = (world: World, entity: number): boolean =>
  hasComponent(world, entity, Body) && Body.type[entity] === 'dynamic';

const [arm, origin, blow, turn] = [vec3.create(), vec3.create(), vec3.create(), quat.create()];

function checkVector(vector: ReadonlyVec3, caller: string): void {
  if (!Number.isFinite(vector[0] + vector[1] + vector[2]))
    throw new InputError(`${caller}: Expected three numbers, not [${vector}]`);
}

/** Gives a body a blow of so many newton seconds, at a `point` of the world or else at its centre of mass. */
export function applyImpulse(entity: number, impulse: ReadonlyVec3, point?: ReadonlyVec3): void {
  checkVector(impulse, 'applyImpulse');
  if (point) checkVector(point, 'applyImpulse');
  for (let k = 0; k < 3; k++) Body.impulse[entity * 3 + k] += impulse[k];
  if (!point) return;
  vec3.transformQuat(arm, readVector(arm, Body.centre, entity), readVector(turn, Transform.rotation, entity));
  vec3.subtract(arm, point, vec3.add(arm, arm, positionOf(origin, entity)));
  vec3.cross(arm, arm, impulse);
  for (let k = 0; k < 3; k++) Body.moment[entity * 3 + k] += arm[k];
}

/** Pushes a body with so many newtons for one step. Call it in each step of the fixed stage for which the force lasts. */
export function applyForce(entity: number, force: ReadonlyVec3, point?: ReadonlyVec3): void {
  checkVector(force, 'applyForce');
  // Or it would add up to a great blow while the body waits.
  if (Body.isSimulated[entity]) applyImpulse(entity, vec3.scale(blow, force, 1 / 60), point);
}

/** Has a walker hold a body in front of it. The body still meets walls, and is dropped if they keep it far off. */
export function carry(entity: number, walker: number): void {
  Body.carrier[entity] = walker;
}

/** Lets go of a carried body, and throws it at `velocity` metres a second if that is given. */
export function release(entity: number, velocity?: ReadonlyVec3): void {
  if (velocity) checkVector(velocity, 'release');
  if (velocity) writeVector(Body.velocity, entity, velocity);
  Body.carrier[entity] = NOBODY;
}
