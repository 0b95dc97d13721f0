/** Keeps a Rapier body for each dynamic Body: what the game wrote goes in before a step, and the result comes out after it. */
import { ActiveEvents, type RigidBody, RigidBodyDesc } from '@dimforge/rapier3d-simd-compat';
import { hasComponent, observe, onRemove, onSet, setComponent } from 'bitecs';
import { mat4, quat, vec3 } from 'gl-matrix';
import { Body, isDynamic } from '../../components/body.ts';
import { Collider } from '../../components/collider.ts';
import { NOBODY } from '../../components/fields.ts';
import { childrenOf } from '../../components/parent.ts';
import { readVector, writeVector } from '../../components/store.ts';
import { Trampler } from '../../components/trampler.ts';
import { positionOf, Transform } from '../../components/transform.ts';
import type { App } from '../../src/engine/app.ts';
import { FIXED_STEP } from '../../src/engine/clock.ts';
import { EntityMap, EntitySet } from '../../src/engine/entity-set.ts';
import { refuseOnce } from '../../src/engine/refuse.ts';
import { createSignal } from '../../src/util/signal.ts';
import { emptyBox, includeBox, transformBox } from '../collision/box.ts';
import { rescueFromHole } from '../collision/caves.ts';
import { useColliders } from '../collision/colliders.ts';
import type { Solid } from '../collision/solids.ts';
import { type Box, vector } from '../collision/triangle-set.ts';
import { bySerial, fromVector, hasTriangles, type PhysicsWorld, toRotation, toVector } from './rapier.ts';

/** What is known of a Body once it is simulated. */
export class SimulatedBody {
  /** Round its shapes, along its own axes and in metres. */
  readonly bounds = emptyBox();
  /** Metres from its origin that it stays within, and half its least width. */
  radius = 0;
  thickness = 0;
  /** Metres that it may go in the coming step. */
  stride = 0;
  /** The box within which Rapier has been given all that it could meet. */
  readonly covered = emptyBox();
  /** Position, rotation, scale, velocity and spin as Rapier has them, by which the game's writes are noticed. */
  readonly known = new Float32Array(16);
  mass = 0;
  carrier = NOBODY;
  isWet = false;
  isBullet = false;

  constructor(
    readonly entity: number,
    readonly rigid: RigidBody,
  ) {}
}

const KNOWN = { position: 0, rotation: 3, scale: 7, velocity: 10, spin: 13 } as const;
/** A parent puts its children back with about this much rounding. */
const ROUNDING = 2e-4;
const USUAL_TRAMPLING = Math.fround(0.6);

const read = { x: 0, y: 0, z: 0, w: 1 };
const { position, rotation, scale } = Transform;
const [turn, centre] = [quat.create(), vector()];

/** Whether an entity's vector in a column is not what is known. One that is no number is put back. */
function isWritten({ entity, known }: SimulatedBody, at: number, column: Float32Array, width: number): boolean {
  let change = 0;
  for (let k = 0; k < width; k++) change += Math.abs(column[entity * width + k] - known[at + k]);
  if (change < ROUNDING) return false;
  if (change < Infinity) return true;
  refuseOnce(entity, "a Body's place or velocity");
  column.set(known.subarray(at, at + width), entity * width);
  return false;
}

function writeMotion(body: SimulatedBody): void {
  const { entity, rigid } = body;
  if (isWritten(body, KNOWN.position, position, 3)) rigid.setTranslation(toVector(position, entity * 3), true);
  if (isWritten(body, KNOWN.rotation, rotation, 4)) rigid.setRotation(toRotation(rotation, entity * 4), true);
  if (isWritten(body, KNOWN.velocity, Body.velocity, 3)) rigid.setLinvel(toVector(Body.velocity, entity * 3), true);
  if (isWritten(body, KNOWN.spin, Body.spin, 3)) rigid.setAngvel(toVector(Body.spin, entity * 3), true);
}

function remember({ entity, known }: SimulatedBody): void {
  for (let k = 0; k < 3; k++) {
    known[KNOWN.position + k] = position[entity * 3 + k];
    known[KNOWN.velocity + k] = Body.velocity[entity * 3 + k];
    known[KNOWN.spin + k] = Body.spin[entity * 3 + k];
  }
  for (let k = 0; k < 4; k++) known[KNOWN.rotation + k] = rotation[entity * 4 + k];
}

/** Moves an entity's vector from a column to `read`, and returns whether it was worth applying. */
function takeVector(column: Float32Array, entity: number): boolean {
  if (column[entity * 3] === 0 && column[entity * 3 + 1] === 0 && column[entity * 3 + 2] === 0) return false;
  const { x, y, z } = toVector(column, entity * 3, read);
  column.fill(0, entity * 3, entity * 3 + 3);
  return Number.isFinite(x + y + z);
}

/** Where a body's centre of mass is in the world. */
export function centreOf(out: vec3, entity: number): vec3 {
  vec3.transformQuat(out, readVector(out, Body.centre, entity), readVector(turn, rotation, entity));
  for (let k = 0; k < 3; k++) out[k] += position[entity * 3 + k];
  return out;
}

export function tune({ entity, rigid }: SimulatedBody): void {
  rigid.setLinearDamping(Body.drag[entity]);
  rigid.setAngularDamping(Body.spinDrag[entity]);
  rigid.setGravityScale(Body.gravity[entity], true);
}

function reportContactsOf({ rigid }: SimulatedBody): void {
  for (let i = 0; i < rigid.numColliders(); i++) rigid.collider(i).setActiveEvents(ActiveEvents.COLLISION_EVENTS);
}

export class Bodies {
  readonly byEntity = new EntityMap<SimulatedBody>();
  /** Emits an entity whose Rapier body has come or gone. */
  readonly changed = createSignal<number>();
  private readonly misshapen = new EntitySet();
  private hasEvents = false;

  constructor(
    private readonly app: App,
    private readonly world: PhysicsWorld,
  ) {
    const { solids } = useColliders(app);
    const reshapeOwner = (solid?: Solid): void =>
      void (solid && solid.body !== NOBODY && this.misshapen.add(solid.body));
    for (const entity of app.query(Body)) this.misshapen.add(entity);
    solids.changed.listen(reshapeOwner);
    observe(app.world, onSet(Collider), (entity: number) => reshapeOwner(solids.byId.get(entity)));
    observe(app.world, onRemove(Body), (entity: number) => this.misshapen.add(entity));
    observe(app.world, onSet(Body), (entity: number, given?: { asleep?: boolean }) => {
      const body = this.byEntity.get(entity);
      if (body) tune(body);
      if (!given?.asleep) body?.rigid.wakeUp();
      if (body?.mass !== Body.mass[entity] || Body.type[entity] !== 'dynamic') this.misshapen.add(entity);
    });
  }

  /** Has Rapier tell of contacts from now on. */
  reportContacts(): void {
    if (this.hasEvents) return;
    this.hasEvents = true;
    this.byEntity.values().forEach(reportContactsOf);
  }

  /** Makes, reshapes and removes bodies. A new one waits while any solid is loading, since that may be its floor. */
  takeChanges(): void {
    const { misshapen } = this;
    if (misshapen.size === 0) return;
    const isLoading = useColliders(this.app).isLoadingNear(centre, Infinity);
    for (const entity of [...misshapen.list].sort(bySerial)) {
      if (isLoading && !this.byEntity.has(entity)) continue;
      misshapen.delete(entity);
      const parts = this.app.has(entity) && isDynamic(this.app.world, entity) ? this.partsOf(entity, entity) : [];
      if (parts.length > 0) this.reshape(this.byEntity.get(entity) ?? this.create(entity), parts);
      else this.remove(entity);
    }
  }

  write(body: SimulatedBody): void {
    const { entity, rigid } = body;
    writeMotion(body);
    if (isWritten(body, KNOWN.scale, scale, 3)) {
      this.misshapen.add(entity);
      // Its solid must hear of this: it may have outgrown being kicked.
      setComponent(this.app.world, entity, Body, {});
    }
    if (takeVector(Body.moment, entity)) rigid.applyTorqueImpulse(read, true);
    if (takeVector(Body.impulse, entity)) {
      rigid.applyImpulse(read, true);
      fromVector(Body.velocity, entity * 3, rigid.linvel(read));
    }
    body.stride = vec3.length(readVector(centre, Body.velocity, entity)) * FIXED_STEP;
    // Rapier sweeps every fast body against what stands still, but only a bullet against what moves.
    if (body.isBullet === body.stride > body.thickness) return;
    body.isBullet = !body.isBullet;
    rigid.enableCcd(body.isBullet);
  }

  read(body: SimulatedBody): void {
    const { entity, rigid } = body;
    const isAsleep = rigid.isSleeping();
    if (isAsleep && Body.asleep[entity]) return;
    Body.asleep[entity] = Number(isAsleep);
    fromVector(position, entity * 3, rigid.translation(read));
    fromVector(rotation, entity * 4, rigid.rotation(read));
    rotation[entity * 4 + 3] = read.w;
    fromVector(Body.velocity, entity * 3, rigid.linvel(read));
    fromVector(Body.spin, entity * 3, rigid.angvel(read));
    this.keepInLevel(body);
    remember(body);
  }

  /** The terrain is a sheet with edges. What has been pressed through it or buried is lifted out, and none rolls off. */
  private keepInLevel({ entity, rigid, thickness }: SimulatedBody): void {
    const { ground } = this.app;
    const colliders = useColliders(this.app);
    if (rescueFromHole(colliders, centreOf(centre, entity), entity)) {
      writeVector(position, entity, centre);
      rigid.setTranslation(toVector(position, entity * 3), true);
      rigid.setLinvel({ x: 0, y: 0, z: 0 }, true);
    }
    for (let axis = 0; axis < 3; axis++) {
      const edge = Math.max(0, (axis === 0 ? ground.field.sizeX : ground.field.sizeZ) / 2 - thickness);
      const buried = axis === 1 ? colliders.terrainUnder(centre) - centre[1] : 0;
      const outside = axis === 1 ? 0 : Math.abs(centre[axis]) - edge;
      if (buried <= 0 && outside <= 0) continue;
      const move = axis === 1 ? buried + thickness : -Math.sign(centre[axis]) * outside;
      position[entity * 3 + axis] += move;
      if (Body.velocity[entity * 3 + axis] * move < 0) Body.velocity[entity * 3 + axis] = 0;
      rigid.setTranslation(toVector(position, entity * 3), true);
      rigid.setLinvel(toVector(Body.velocity, entity * 3), true);
    }
  }

  private partsOf(body: number, entity: number): Solid[] {
    const solid = useColliders(this.app).solids.byId.get(entity);
    const below = [...childrenOf(entity)].flatMap((child) => this.partsOf(body, child));
    return solid?.body === body && hasTriangles(solid) ? [solid, ...below] : below;
  }

  private create(entity: number): SimulatedBody {
    const body = new SimulatedBody(entity, this.world.createRigidBody(RigidBodyDesc.dynamic()));
    body.known[KNOWN.rotation + 3] = 1;
    // All that differs from Rapier's defaults counts as written.
    writeMotion(body);
    remember(body);
    tune(body);
    this.byEntity.set(entity, body);
    this.changed.emit(entity);
    return body;
  }

  private reshape(body: SimulatedBody, parts: Solid[]): void {
    const { entity, rigid, bounds } = body;
    const isNew = rigid.numColliders() === 0;
    while (rigid.numColliders() > 0) this.world.detach(rigid.collider(0));
    const [origin, unturn] = [
      positionOf(vector(), entity),
      quat.conjugate(quat.create(), readVector(turn, rotation, entity)),
    ];
    const colliders = parts.map((part, i) => {
      const offset = vec3.transformQuat(vector(), vec3.subtract(centre, positionOf(centre, part.id), origin), unturn);
      const turned = quat.multiply(quat.create(), unturn, readVector(turn, rotation, part.id));
      const matrix = mat4.fromRotationTranslationScale(
        mat4.create(),
        turned,
        offset,
        readVector(centre, scale, part.id),
      );
      includeBox(bounds, transformBox(i === 0 ? bounds : emptyBox(), part.shape, matrix));
      return this.world.attachSolid(part, rigid, offset, turned);
    });
    body.mass = Body.mass[entity];
    Body.isSimulated[entity] = 1;
    const volume = colliders.reduce((sum, collider) => sum + collider.volume(), 0);
    for (const collider of colliders) collider.setDensity(body.mass / volume);
    if (this.hasEvents) reportContactsOf(body);
    rigid.recomputeMassPropertiesFromColliders();
    fromVector(Body.centre, entity * 3, rigid.localCom(read));
    body.known.set(readVector(centre, scale, entity), KNOWN.scale);
    this.measure(body, bounds);
    if (isNew && Body.asleep[entity]) rigid.sleep();
  }

  private measure(body: SimulatedBody, { min, max }: Box): void {
    const { entity } = body;
    const halves = [0, 1, 2].map((axis) => (max[axis] - min[axis]) / 2);
    body.radius = Math.hypot(...[0, 1, 2].map((axis) => Math.max(-min[axis], max[axis])));
    body.thickness = Math.min(...halves);
    body.covered.max[1] = -Infinity;
    if (hasComponent(this.app.world, entity, Trampler) && Trampler.radius[entity] === USUAL_TRAMPLING)
      Trampler.radius[entity] = Math.max(...halves) + 0.35;
  }

  private remove(entity: number): void {
    const body = this.byEntity.get(entity);
    if (!body) return;
    if (this.app.has(entity)) Body.asleep[entity] = Body.isSimulated[entity] = 0;
    this.byEntity.delete(entity);
    this.changed.emit(entity);
    this.world.discard(body.rigid);
  }
}
