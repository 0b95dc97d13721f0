/**
 * The hierarchy. A Transform is always in the world, and may always be written. A child remembers its offset from its
 * parent, takes it anew if its own Transform has been written, and is put back at it whenever the parent has moved.
 */
import {
  addComponent,
  hasComponent,
  observe,
  onAdd,
  onRemove,
  removeComponent,
  removeEntity,
  setComponent,
  type World,
} from 'bitecs';
import { type Placement, placementFrom, placementOf, poseOf } from '../src/math/placement.ts';
import { composePose, createPose, isSamePose, type Pose, relativePose } from '../src/math/pose.ts';
import { InputError } from '../src/util/errors.ts';
import { defineComponent } from './define.ts';
import { NOBODY } from './fields.ts';
import { field, floats } from './growing.ts';
import { Interpolated } from './interpolated.ts';
import { Prop } from './prop.ts';
import { objects } from './store.ts';
import { createTag, retireTag } from './tags.ts';
import { hasMoved, POSE, readPose, Transform, writePose } from './transform.ts';

/** How many parents an entity may have above it. */
export const MAX_DEPTH = 256;

/** Has an entity follow another, and go when that goes. Read `Parent.entity`; change it with `setParent`. */
export const Parent = defineComponent(
  'Parent',
  {
    // Not an entity field, which every despawn would have to look through: a child leaves when its parent goes.
    entity: field.transient(field.integer({ default: NOBODY })),
    offset: floats(POSE),
    /** Its own pose and its parent's, when it was last put at that offset. */
    placed: floats(POSE),
    anchor: floats(POSE),
  },
  { isTransient: true, requires: [Transform], onRemove: leaveParent },
);

/** On every entity that has had a child. */
export const Children = defineComponent(
  'Children',
  {
    entities: objects<Set<number>>(),
    /** Its pose when its children last followed it. */
    followed: floats(POSE),
    /** What `ChildOf` gives for it, once that has been asked. */
    pair: objects<object>(),
  },
  { isTransient: true, requires: [Transform], onRemove: despawnChildren },
);

/** Has a child follow one of its parent's joints. `head` names the head of any model. */
export const Attachment = defineComponent('Attachment', { joint: field.text('head') }, { onRemove: unparent });

const [above, local, own] = [createPose(), createPose(), createPose()];
const NOTHING: ReadonlySet<number> = new Set();

function load(out: Pose, poses: Float32Array, entity: number): Pose {
  for (let k = 0; k < 3; k++) out.position[k] = poses[entity * POSE + k];
  for (let k = 0; k < 4; k++) out.rotation[k] = poses[entity * POSE + 3 + k];
  for (let k = 0; k < 3; k++) out.scale[k] = poses[entity * POSE + 7 + k];
  return out;
}

function store(poses: Float32Array, entity: number, { position, rotation, scale }: Pose): void {
  poses.set(position, entity * POSE);
  poses.set(rotation, entity * POSE + 3);
  poses.set(scale, entity * POSE + 7);
}

function leaveParent(world: World, child: number): void {
  const parent = Parent.entity[child];
  Parent.entity[child] = NOBODY;
  if (parent === NOBODY || !Children.entities[parent]?.delete(child)) return;
  if (Children.pair[parent]) removeComponent(world, child, Children.pair[parent]);
}

function unparent(world: World, child: number): void {
  if (parentOf(world, child) !== NOBODY) removeComponent(world, child, Parent);
}

/** What is on a joint is dropped where it is. */
function despawnChildren(world: World, parent: number): void {
  for (const child of childrenOf(parent))
    if (hasComponent(world, child, Attachment)) removeComponent(world, child, Attachment);
    else removeEntity(world, child);
  if (Children.pair[parent]) retireTag(world, Children.pair[parent]);
  Children.entities[parent] = Children.pair[parent] = undefined;
}

/** A live set. */
export function childrenOf(parent: number): ReadonlySet<number> {
  return Children.entities[parent] ?? NOTHING;
}

/** NOBODY for an entity that has none. */
export function parentOf(world: World, entity: number): number {
  return hasComponent(world, entity, Parent) ? Parent.entity[entity] : NOBODY;
}

/** Whether an entity is `top`, or hangs from it. */
export function isWithin(world: World, entity: number, top: number): boolean {
  return entity !== NOBODY && (entity === top || isWithin(world, parentOf(world, entity), top));
}

/** Makes `child` follow `parent` from where both stand now. NOBODY sets it free. */
export function setParent(world: World, child: number, parent: number): void {
  for (let up = parent, depth = 1; up !== NOBODY; up = parentOf(world, up), depth++) {
    if (up === child) throw new InputError('setParent: An entity cannot be its own parent, or the child of its child');
    if (depth > MAX_DEPTH) throw new InputError(`setParent: Entities nest ${MAX_DEPTH} deep at most`);
  }
  removeComponent(world, child, Attachment);
  if (parent === NOBODY) return void unparent(world, child);
  addComponent(world, parent, Children);
  if (!addComponent(world, child, Parent) && Parent.entity[child] !== parent) leaveParent(world, child);
  Parent.entity[child] = parent;
  Children.entities[parent] = (Children.entities[parent] ?? new Set<number>()).add(child);
  store(Parent.offset, child, relativePose(local, readPose(above, parent), readPose(own, child)));
  store(Parent.placed, child, own);
  store(Parent.anchor, child, above);
  if (Children.pair[parent]) addComponent(world, child, Children.pair[parent]);
}

/**
 * The relation, for `addComponent`, `removeComponent`, queries and observers: `app.query(ChildOf(app.world, cart))`.
 * It is made only for the parents that code asks about, since bitECS's own pairs cost 4 ms a despawn among 50,000.
 */
export function ChildOf(world: World, parent: number): object {
  addComponent(world, parent, Children);
  if (Children.pair[parent]) return Children.pair[parent];
  const pair = createTag(world);
  Children.pair[parent] = pair;
  for (const child of childrenOf(parent)) addComponent(world, child, pair);
  const isLive = (): boolean => Children.pair[parent] === pair;
  observe(world, onAdd(pair), (child) => isLive() && !childrenOf(parent).has(child) && setParent(world, child, parent));
  observe(world, onRemove(pair), (child) => childrenOf(parent).has(child) && unparent(world, child));
  return pair;
}

/** Puts a child at its offset from `anchor`: its parent's pose, or a joint's. */
export function placeChild(world: World, child: number, anchor: Pose): void {
  composePose(own, anchor, load(local, Parent.offset, child));
  const isStill = hasComponent(world, child, Prop) && !Prop.moves[child];
  // A prop that stands still keeps its lightmap until it is really moved.
  if (!isStill || !isSamePose(own, readPose(local, child))) {
    writePose(child, own);
    if (isStill) setComponent(world, child, Prop, { moves: true });
  }
  store(Parent.placed, child, readPose(own, child));
  store(Parent.anchor, child, anchor);
}

/** Keeps a child at `offset` within its parent, or from its joint. */
export function setOffsetPose(world: World, child: number, offset: Pose): void {
  const parent = parentOf(world, child);
  if (parent === NOBODY) throw new InputError('setOffset: The entity has no parent');
  store(Parent.offset, child, offset);
  if (!hasComponent(world, child, Attachment)) placeChild(world, child, readPose(above, parent));
}

/** Sets where a child is within its parent, or on its joint. Rotation is in degrees, as in a level. */
export function setOffset(world: World, child: number, offset: Partial<Placement>): void {
  setOffsetPose(world, child, poseOf(placementOf(offset)));
}

/** What `setOffset` was given, or would be to keep the child where it last followed its parent to. */
export function offsetOf(child: number): Placement {
  return placementFrom(load(local, Parent.offset, child));
}

/** A child's offset, with whatever has been written to its Transform since it last followed its parent. */
export function readOffset(out: Pose, world: World, child: number): Pose {
  const follows = !hasComponent(world, child, Attachment) && !hasComponent(world, child, Interpolated);
  return follows && hasMoved(child, Parent.placed) ? writtenOffset(out, child) : load(out, Parent.offset, child);
}

function writtenOffset(out: Pose, child: number): Pose {
  return relativePose(out, load(above, Parent.anchor, child), readPose(own, child));
}

function isFinitePose({ position, rotation, scale }: Pose): boolean {
  let sum = rotation[3];
  for (let k = 0; k < 3; k++) sum += position[k] + rotation[k] + scale[k];
  return Number.isFinite(sum);
}

/** Moves a child by as much as its parent has moved, and keeps whatever has been written to its own Transform. */
export function followParent(world: World, child: number): void {
  if (Parent.entity[child] === NOBODY || hasComponent(world, child, Attachment)) return;
  // A NaN, in either, would spoil the offset for good.
  if (hasMoved(child, Parent.placed) && isFinitePose(writtenOffset(local, child))) store(Parent.offset, child, local);
  if (isFinitePose(readPose(above, Parent.entity[child]))) placeChild(world, child, above);
}

/** Brings along all that hangs from `parent`, but for what moves in fixed steps. It costs little if that is at rest. */
export function moveChildren(world: World, parent: number): void {
  if (!hasMoved(parent, Children.followed)) return;
  store(Children.followed, parent, readPose(above, parent));
  for (const child of childrenOf(parent)) {
    if (!hasComponent(world, child, Interpolated)) followParent(world, child);
    if (Children.entities[child]) moveChildren(world, child);
  }
}
