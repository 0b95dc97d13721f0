/** Gives Rapier only the terrain and the solids that are near a body, so that a level's size costs it nothing. */
import { type RigidBody, RigidBodyDesc, RigidBodyType } from '@dimforge/rapier3d-simd-compat';
import { observe, onSet } from 'bitecs';
import { mat4, quat, vec3 } from 'gl-matrix';
import { Collider } from '../../components/collider.ts';
import { NOBODY } from '../../components/fields.ts';
import { floats } from '../../components/growing.ts';
import { readVector } from '../../components/store.ts';
import { hasMoved, POSE, positionOf, rememberPose, Transform } from '../../components/transform.ts';
import type { App } from '../../src/engine/app.ts';
import { EntityMap, EntitySet } from '../../src/engine/entity-set.ts';
import { boxAround, emptyBox, overlaps } from '../collision/box.ts';
import { GROUND, useColliders } from '../collision/colliders.ts';
import type { Filter } from '../collision/layers.ts';
import type { Shape } from '../collision/primitives.ts';
import { isScattered, MAX_SWEEP, type Solid, type Solids } from '../collision/solids.ts';
import { type Box, vector } from '../collision/triangle-set.ts';
import type { Bodies, SimulatedBody } from './bodies.ts';
import { bySerial, hasTriangles, type PhysicsWorld, toRotation, toVector } from './rapier.ts';
import { TerrainTiles } from './terrain-tiles.ts';

/** A solid that is no dynamic body, as Rapier was given it. */
interface Obstacle extends Filter {
  readonly entity: number;
  readonly rigid: RigidBody;
  readonly shape: Shape;
  readonly solid: Solid;
  /** The last in which a body was near. */
  round: number;
}

/** Metres that a body may go before its surroundings are looked at again. */
const MARGIN = 3;
/** Every so many steps, a new round begins, and whatever no body is near is let go. */
const STEPS_PER_ROUND = 600;

/** Entities first, and then scattered solids by their places, since their ids depend on what else has asked for them. */
function inOrder(a: Solid, b: Solid): number {
  if (!isScattered(a.id) && !isScattered(b.id)) return bySerial(a.id, b.id);
  return +isScattered(a.id) - +isScattered(b.id) || a.min[0] - b.min[0] || a.min[2] - b.min[2];
}

const [box, here, there] = [emptyBox(), vector(), vector()];

export class Surroundings {
  private readonly tiles: TerrainTiles;
  private readonly solids: Solids;
  private readonly obstacles = new EntityMap<Obstacle>();
  private readonly poses = floats(POSE);
  /** Obstacles that must be made again. */
  private readonly spoilt = new EntitySet();
  private steps = 0;
  private round = 0;

  constructor(
    app: App,
    private readonly world: PhysicsWorld,
    private readonly bodies: Bodies,
  ) {
    const { solids, changed } = useColliders(app);
    this.solids = solids;
    this.tiles = new TerrainTiles(world, app.ground);
    solids.changed.listen((solid) => solid.body === NOBODY && !this.obstacles.has(solid.id) && this.uncover(solid));
    observe(app.world, onSet(Collider), (entity: number) => this.obstacles.has(entity) && this.spoilt.add(entity));
    changed.listen((change) => change.entity === GROUND && this.uncover(change));
    for (const signal of [app.ground.heightsChanged, app.ground.holesChanged])
      app.onDispose(
        signal.listen((rect) => {
          this.tiles.forget(rect);
          this.uncoverAll();
        }),
      );
  }

  /** Call it before each step, once the bodies are where the game wants them. */
  update(): void {
    const obstacles = this.obstacles.values();
    for (let i = obstacles.length - 1; i >= 0; i--) this.follow(obstacles[i]);
    this.spoilt.clear();
    const isNewRound = ++this.steps % STEPS_PER_ROUND === 0;
    if (isNewRound) {
      this.round++;
      this.uncoverAll();
    }
    const bodies = this.bodies.byEntity.values();
    for (let i = 0; i < bodies.length; i++) this.cover(bodies[i]);
    if (!isNewRound) return;
    this.tiles.dropOlderThan(this.round);
    for (const obstacle of obstacles.filter(({ round }) => round < this.round)) this.remove(obstacle);
  }

  /** Gives Rapier what is near one body. */
  cover({ entity, radius, stride, covered }: SimulatedBody): void {
    // A blow within the step may speed it up.
    const reach = radius + stride + 0.5;
    positionOf(here, entity);
    let isCovered = true;
    for (let k = 0; k < 3; k++) isCovered &&= here[k] - reach >= covered.min[k] && here[k] + reach <= covered.max[k];
    if (isCovered) return;
    this.tiles.cover(boxAround(covered, here, here, reach + MARGIN), this.round);
    const missing: Solid[] = [];
    for (let i = this.solids.obstaclesNear(covered) - 1; i >= 0; i--) {
      const solid = this.solids.found[i];
      const obstacle = this.obstacles.get(solid.id);
      if (obstacle) obstacle.round = this.round;
      else if (hasTriangles(solid)) missing.push(solid);
    }
    for (const solid of missing.sort(inOrder)) this.add(solid);
  }

  /** Has the bodies near a box look at their surroundings again, and wakes those in it. */
  private uncover(place: Box): void {
    for (let i = this.solids.bodiesNear(boxAround(box, place.min, place.max, MARGIN * 3)) - 1; i >= 0; i--) {
      const solid = this.solids.found[i];
      const body = this.bodies.byEntity.get(solid.body);
      if (!body) continue;
      body.covered.max[1] = -Infinity;
      if (overlaps(solid, place)) body.rigid.wakeUp();
    }
  }

  private uncoverAll(): void {
    for (const { covered } of this.bodies.byEntity.values()) covered.max[1] = -Infinity;
  }

  private add(solid: Solid): void {
    const { id: entity, shape, layer, mask } = solid;
    const [rotation, scale] = [quat.create(), vec3.create()];
    if (isScattered(entity)) mat4.decompose(rotation, there, scale, solid.matrix);
    else {
      positionOf(there, entity);
      readVector(rotation, Transform.rotation, entity);
      readVector(scale, Transform.scale, entity);
      rememberPose(this.poses, entity);
    }
    const [x, y, z] = there;
    const rigid = this.world.createRigidBody(
      RigidBodyDesc.fixed().setTranslation(x, y, z).setRotation(toRotation(rotation)),
    );
    this.world.attachSolid(solid, rigid, undefined, undefined, scale);
    this.obstacles.set(entity, { entity, rigid, shape, solid, layer, mask, round: this.round });
  }

  /** One that has moved a little pushes bodies along. One that has changed in any other way is made again. */
  private follow(obstacle: Obstacle): void {
    const { entity, rigid } = obstacle;
    const solid = this.solids.byId.get(entity);
    if (isScattered(entity)) {
      if (solid === obstacle.solid) return;
      this.remove(obstacle);
      this.uncover(obstacle.solid);
      return;
    }
    const isSame =
      solid?.shape === obstacle.shape &&
      solid.body === NOBODY &&
      solid.layer === obstacle.layer &&
      solid.mask === obstacle.mask &&
      !this.spoilt.has(entity);
    if (isSame && !hasMoved(entity, this.poses)) return;
    if (isSame && this.isGliding(entity)) {
      if (rigid.isFixed()) rigid.setBodyType(RigidBodyType.KinematicPositionBased, true);
      rigid.setNextKinematicTranslation(toVector(Transform.position, entity * 3));
      rigid.setNextKinematicRotation(toRotation(Transform.rotation, entity * 4));
      rememberPose(this.poses, entity);
      return;
    }
    this.remove(obstacle);
    if (solid) this.uncover(solid);
  }

  private isGliding(entity: number): boolean {
    const at = entity * POSE;
    const { poses } = this;
    const stretched = vec3.distance(
      readVector(here, Transform.scale, entity),
      vec3.set(there, poses[at + 7], poses[at + 8], poses[at + 9]),
    );
    const moved = vec3.distance(positionOf(here, entity), vec3.set(there, poses[at], poses[at + 1], poses[at + 2]));
    return stretched < 1e-4 && moved <= MAX_SWEEP && Number.isFinite(Transform.rotation[entity * 4 + 3]);
  }

  private remove({ entity, rigid }: Obstacle): void {
    this.obstacles.delete(entity);
    this.world.discard(rigid);
  }
}
