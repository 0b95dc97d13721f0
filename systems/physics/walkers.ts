/**
 * What walkers do to bodies. A walker's own capsule stops at a body and stands on it, as with any solid; here it pushes
 * and weighs on that body in return. Rapier also has a stand-in for it, which kicks small bodies and stops thrown ones.
 */
import { ColliderDesc, type RigidBody, RigidBodyDesc } from '@dimforge/rapier3d-simd-compat';
import { hasComponent, observe, onRemove, onSet, setComponent } from 'bitecs';
import { vec3 } from 'gl-matrix';
import { applyImpulse, Body } from '../../components/body.ts';
import { NOBODY } from '../../components/fields.ts';
import { readVector, writeVector } from '../../components/store.ts';
import { positionOf, Transform, yawOf } from '../../components/transform.ts';
import { Walker } from '../../components/walker.ts';
import type { App } from '../../src/engine/app.ts';
import { FIXED_STEP } from '../../src/engine/clock.ts';
import { EntityMap } from '../../src/engine/entity-set.ts';
import { type Colliders, useColliders } from '../collision/colliders.ts';
import { LAYER } from '../collision/layers.ts';
import { vector } from '../collision/triangle-set.ts';
import { type Bodies, centreOf, type SimulatedBody } from './bodies.ts';
import { GRAVITY, groupsOf, type PhysicsWorld, toVector } from './rapier.ts';

/** Metres a second. */
const FASTEST_PUSH = 2.5;
/** Kilograms that a walker weighs; but no more than this share of what it stands on, or every raft would capsize. */
const [WEIGHT, MOST_WEIGHT] = [70, 0.4];
/** Metres in a step, beyond which a walker has been teleported. */
const MAX_STRIDE = 1;
/** A carried body is drawn to its place at this rate per second, up to `speed`, and is dropped `slack` metres from it. */
const HOLD = { rate: 14, speed: 12, slack: 2.5, height: 0.56 };

const [feet, point, push] = [vector(), vector(), vector()];

export class Walkers {
  private readonly standIns = new EntityMap<{ rigid: RigidBody; feet: vec3 }>();
  private readonly all: readonly number[];
  private readonly colliders: Colliders;
  private readonly stale: number[] = [];

  constructor(
    private readonly app: App,
    private readonly world: PhysicsWorld,
    private readonly bodies: Bodies,
  ) {
    this.all = app.query(Walker, Transform);
    this.colliders = useColliders(app);
    for (const event of [onRemove(Walker), onSet(Walker)])
      observe(app.world, event, (entity: number) => this.stale.push(entity));
  }

  update(): void {
    for (let entity = this.stale.pop(); entity !== undefined; entity = this.stale.pop()) {
      const standIn = this.standIns.get(entity);
      if (standIn) this.world.discard(standIn.rigid);
      this.standIns.delete(entity);
    }
    for (let i = 0; i < this.all.length; i++) {
      const walker = this.all[i];
      if (!Number.isFinite(vec3.length(positionOf(feet, walker)))) continue;
      this.moveStandIn(walker);
      const floor = Walker.grounded[walker] ? this.bodyOf(Walker.support[walker]) : undefined;
      const wall = this.bodyOf(Walker.wall[walker]);
      if (floor) weighOn(floor, walker);
      if (wall && wall !== floor) pushOn(wall, walker);
    }
  }

  /** Steers a body to the hands of its carrier, if it has one. */
  hold(body: SimulatedBody): void {
    const { entity } = body;
    const { world } = this.app;
    const walker = Body.carrier[entity];
    if (walker !== NOBODY && !(hasComponent(world, walker, Walker) && steerToHands(body, walker)))
      Body.carrier[entity] = NOBODY;
    if (body.carrier === Body.carrier[entity]) return;
    body.carrier = Body.carrier[entity];
    // Its solid must hear of this: walkers pass through what is carried.
    setComponent(world, entity, Body, {});
  }

  private bodyOf(solid: number): SimulatedBody | undefined {
    return this.bodies.byEntity.get(this.colliders.solids.byId.get(solid)?.body ?? NOBODY);
  }

  private moveStandIn(walker: number): void {
    const standIn = this.standIns.get(walker) ?? this.createStandIn(walker);
    const stride = vec3.distance(standIn.feet, feet);
    if (stride === 0) return;
    if (stride > MAX_STRIDE) standIn.rigid.setTranslation(toVector(feet), true);
    else standIn.rigid.setNextKinematicTranslation(toVector(feet));
    vec3.copy(standIn.feet, feet);
  }

  /** Nothing stops a stand-in, so it is thinner than the walker, and its legs pass through whatever that could stand on. */
  private createStandIn(walker: number): { rigid: RigidBody; feet: vec3 } {
    const rigid = this.world.createRigidBody(
      RigidBodyDesc.kinematicPositionBased().setTranslation(feet[0], feet[1], feet[2]),
    );
    const [radius, height] = [Walker.radius[walker] * 0.75, Walker.height[walker]];
    const knees = Math.min(Walker.stepHeight[walker] + radius / 2, height * 0.6);
    const mask = this.colliders.layers.without(Walker.ignores[walker]);
    const trunk = ColliderDesc.cylinder((height - knees) / 2, radius).setTranslation(0, (height + knees) / 2, 0);
    const legs = ColliderDesc.cylinder(knees / 2, radius).setTranslation(0, knees / 2, 0);
    this.world.attach(walker, trunk.setCollisionGroups(groupsOf({ layer: LAYER.walker, mask })), rigid);
    if (mask & LAYER.body)
      this.world.attach(walker, legs.setCollisionGroups(groupsOf({ layer: LAYER.walker, mask: LAYER.small })), rigid);
    const standIn = { rigid, feet: vector(...feet) };
    this.standIns.set(walker, standIn);
    return standIn;
  }
}

function weighOn({ entity, rigid, mass }: SimulatedBody, walker: number): void {
  const impulse = Math.min(WEIGHT, mass * MOST_WEIGHT) * GRAVITY * FIXED_STEP;
  // One who stands still lets a body sleep.
  if (Walker.groundSpeed[walker] > 0 || !Body.asleep[entity])
    rigid.applyImpulseAtPoint({ x: 0, y: -impulse, z: 0 }, toVector(feet), true);
}

function pushOn({ entity, mass }: SimulatedBody, walker: number): void {
  const [x, z] = [Walker.toWall[walker * 2], Walker.toWall[walker * 2 + 1]];
  const wanted = Math.min(FASTEST_PUSH, Walker.wish[walker * 2] * x + Walker.wish[walker * 2 + 1] * z);
  const speed = Body.velocity[entity * 3] * x + Body.velocity[entity * 3 + 2] * z;
  if (!(wanted > 0)) return;
  const impulse = Math.min(Walker.strength[walker] * FIXED_STEP, Math.max(0, wanted - speed) * mass);
  // Low down, so that a crate slides and does not topple.
  const height = Math.min(centreOf(point, entity)[1] - feet[1], Walker.stepHeight[walker]);
  vec3.scaleAndAdd(point, feet, vec3.set(push, x, 0, z), Walker.radius[walker])[1] += height;
  applyImpulse(entity, vec3.scale(push, push, impulse), point);
  // Meeting the body stopped the walker, who must keep up with it.
  const pace = Math.max(0, Math.min(wanted, speed + impulse / mass));
  Walker.velocity[walker * 3] += x * pace;
  Walker.velocity[walker * 3 + 2] += z * pace;
}

/** Returns false if the body is out of reach. */
function steerToHands({ entity, bounds }: SimulatedBody, walker: number): boolean {
  const ahead = Walker.radius[walker] * 0.8 + vec3.distance(bounds.min, bounds.max) / 3;
  const yaw = yawOf(walker);
  vec3.set(push, Math.sin(yaw) * ahead, Walker.height[walker] * HOLD.height, Math.cos(yaw) * ahead);
  vec3.subtract(push, vec3.add(push, push, positionOf(feet, walker)), centreOf(point, entity));
  const distance = vec3.length(push);
  if (!(distance < HOLD.slack + ahead * 2)) return false;
  vec3.scale(push, push, Math.min(HOLD.rate, HOLD.speed / distance));
  vec3.add(push, push, readVector(point, Walker.velocity, walker));
  writeVector(Body.velocity, entity, vec3.add(push, push, readVector(point, Walker.drift, walker)));
  for (let at = entity * 3; at < entity * 3 + 3; at++) Body.spin[at] *= 0.8;
  return true;
}
