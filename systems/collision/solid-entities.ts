/** Gives a solid to each entity that has a Collider or is a prop, once its model has loaded, and keeps it in place. */
import { hasComponent, observe, onAdd, onRemove, onSet } from 'bitecs';
import { mat4, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { Body, isDynamic } from '../../components/body.ts';
import { Collider } from '../../components/collider.ts';
import { NOBODY } from '../../components/fields.ts';
import { floats } from '../../components/growing.ts';
import { childrenOf, Parent, parentOf } from '../../components/parent.ts';
import { Prop } from '../../components/prop.ts';
import { readVector } from '../../components/store.ts';
import { hasMoved, matrixOf, POSE, rememberPose, Transform } from '../../components/transform.ts';
import type { App } from '../../src/engine/app.ts';
import type { Asset } from '../../src/engine/assets.ts';
import { EntitySet } from '../../src/engine/entity-set.ts';
import type { PropModelEntry } from '../../src/level/props.ts';
import { fixedPartKey } from '../../src/level/props.ts';
import type { Triple } from '../../src/math/scalar.ts';
import { useProps } from '../props/props.ts';
import { type Filter, LAYER, type Layers, WALKERS } from './layers.ts';
import type { Shape } from './primitives.ts';
import type { ShapeLibrary } from './shape-library.ts';
import type { Solids } from './solids.ts';

export interface SolidEntities {
  /** Catches up with what has moved, and with models that were replaced. It runs once a step, before walkers move. */
  followProps(): void;
  /** Takes in new and changed colliders, but moves none. */
  takeChanges(): void;
  /** Whether something within `reach` metres on the map is not solid yet, because its model is on its way. */
  isLoadingNear(point: ReadonlyVec3, reach: number): boolean;
}

/** Metres. Walkers kick a body that is no larger than this, and neither climb it nor are stopped by it. */
const SMALL_BODY = 0.5;

const matrix = mat4.create();
const [size, offset, scale]: Triple[] = [
  [0, 0, 0],
  [0, 0, 0],
  [0, 0, 0],
];
const filter: Filter = { ...WALKERS };

function isSmall({ min, max }: Shape): boolean {
  for (let axis = 0; axis < 3; axis++)
    if (Math.abs((max[axis] - min[axis]) * scale[axis]) > SMALL_BODY + 1e-6) return false;
  return true;
}

export function mirrorEntities(app: App, solids: Solids, layers: Layers, library: ShapeLibrary): SolidEntities {
  const { assets, level, world } = app;
  const props = useProps(app);
  const allProps = app.query(Prop);
  /** bitECS still reports a component while it tells of its removal, so those that have a Collider are listed here. */
  const [colliders, movers, changed] = [new EntitySet(), new EntitySet(), new EntitySet()];
  const poses = floats(POSE);
  const waiting = new Map<Asset<Shape>, Set<number>>();
  /** The one of those sets that each entity is in. */
  const awaited = new Map<number, Set<number>>();
  /** The models in use, as their props' solids have them. */
  const modelEntries = new Map<string, PropModelEntry>();
  let followedTick = -1;

  function waitFor(shape: Asset<Shape>, entity: number): void {
    const entities = waiting.get(shape) ?? new Set();
    const arrive = (): void => {
      waiting.delete(shape);
      if (!app.signal.aborted) [...entities].forEach(refresh);
    };
    if (!waiting.has(shape)) assets.track(shape.loaded.then(arrive));
    waiting.set(shape, entities.add(entity));
    awaited.set(entity, entities);
  }

  function bodyOf(entity: number): number {
    let at = entity;
    while (at !== NOBODY && !hasComponent(world, at, Body)) at = parentOf(world, at);
    return at !== NOBODY && isDynamic(world, at) ? at : NOBODY;
  }

  function kindOf(entity: number, model: PropModelEntry | undefined, body: number): Shape['kind'] | 'none' {
    const given = colliders.has(entity) ? Collider.shape[entity] : 'auto';
    if (given !== 'auto') return model || (given !== 'hull' && given !== 'mesh') ? given : 'box';
    if (!model || size.some(Boolean)) return 'box';
    return body === entity || (body !== NOBODY && model.collide === 'mesh') ? 'hull' : model.collide;
  }

  /** Undefined for none, and for one that is on its way. */
  function shapeFor(entity: number, body: number): Shape | undefined {
    const model = props.has(entity) ? level.models[Prop.model[entity]] : undefined;
    if (model && !modelEntries.has(Prop.model[entity])) modelEntries.set(Prop.model[entity], model);
    if (colliders.has(entity)) {
      readVector(size, Collider.size, entity);
      readVector(offset, Collider.offset, entity);
    } else if (model) vec3.zero(vec3.copy(size, vec3.zero(offset)));
    else return undefined;
    const kind = kindOf(entity, model, body);
    if (kind === 'none') return undefined;
    if ((kind === 'box' || kind === 'sphere' || kind === 'capsule') && (!model || size.some(Boolean)))
      return library.primitive(kind, size.some(Boolean) ? (size.map(Math.abs) as Triple) : [1, 1, 1], offset);
    const largest = Math.max(Math.abs(scale[0]), Math.abs(scale[1]), Math.abs(scale[2]));
    const shape = library.ofModel(model as PropModelEntry, kind, offset, largest);
    if (!shape.value) waitFor(shape, entity);
    return shape.value;
  }

  function filterFor(entity: number, shape: Shape, body: number): Filter {
    const layer = colliders.has(entity) && Collider.layer[entity];
    const usual = shape.kind === 'trunk' ? LAYER.trunk : LAYER.default;
    filter.layer = layer ? layers.bitOf(layer) : body === NOBODY ? usual : LAYER.body;
    filter.mask = layers.without(colliders.has(entity) ? Collider.ignores[entity] : undefined);
    if (body === NOBODY) return filter;
    // A camera that minded bodies would leap whenever one flew by.
    filter.mask &= ~LAYER.camera;
    if (Body.carrier[body] !== NOBODY) filter.mask &= ~LAYER.walker;
    if (body === entity && isSmall(shape) && filter.mask & LAYER.walker) filter.layer |= LAYER.small;
    return filter;
  }

  function drop(entity: number): void {
    solids.remove(entity);
    movers.delete(entity);
  }

  function refresh(entity: number): void {
    awaited.get(entity)?.delete(entity);
    awaited.delete(entity);
    if (!props.has(entity) && !colliders.has(entity)) return void drop(entity);
    readVector(scale, Transform.scale, entity);
    const body = bodyOf(entity);
    const shape = shapeFor(entity, body);
    const old = solids.byId.get(entity);
    const mayMove = !props.has(entity) || Prop.moves[entity] === 1;
    if (shape) filterFor(entity, shape, body);
    const isSame =
      old && old.shape === shape && old.body === body && old.layer === filter.layer && old.mask === filter.mask;
    // A platform that is moved by `setComponent` keeps its riders.
    if (isSame && mayMove && movers.has(entity)) return void solids.place(old, matrixOf(matrix, entity));
    drop(entity);
    if (!shape) return;
    solids.add(entity, shape, matrixOf(matrix, entity), filter, body);
    if (!mayMove) return;
    movers.add(entity);
    rememberPose(poses, entity);
  }

  function followModel(old: PropModelEntry, name: string): void {
    const entry = level.models[name];
    if (entry === old) return;
    if (entry) modelEntries.set(name, entry);
    else modelEntries.delete(name);
    if (entry?.file === old.file && entry.collide === old.collide && fixedPartKey(entry) === fixedPartKey(old)) return;
    for (const entity of allProps) if (Prop.model[entity] === name) refresh(entity);
  }

  /** Which body an entity is part of depends on all that is above it. */
  function changeFamily(entity: number): void {
    changed.add(entity);
    childrenOf(entity).forEach(changeFamily);
  }

  function takeChanges(): void {
    modelEntries.forEach(followModel);
    for (let i = 0; i < changed.size; i++) if (app.has(changed.list[i])) refresh(changed.list[i]);
    changed.clear();
  }

  for (const entity of app.query(Collider)) colliders.add(entity);
  for (const entity of allProps) refresh(entity);
  for (const entity of colliders.list) if (!props.has(entity)) refresh(entity);
  props.changed.listen(refresh);
  observe(world, onAdd(Collider), (entity: number) => {
    colliders.add(entity);
    changed.add(entity);
  });
  observe(world, onSet(Collider), refresh);
  observe(
    world,
    onSet(Transform),
    (entity: number) => void (colliders.has(entity) && !props.has(entity) && refresh(entity)),
  );
  observe(world, onRemove(Collider), (entity: number) => {
    colliders.delete(entity);
    changed.add(entity);
    // If it is being despawned, it needs no other shape.
    awaited.get(entity)?.delete(entity);
    drop(entity);
  });
  for (const event of [onAdd(Body), onSet(Body), onRemove(Body), onAdd(Parent), onRemove(Parent)])
    observe(world, event, changeFamily);

  return {
    takeChanges,
    followProps() {
      takeChanges();
      if (followedTick === app.time.tick) return;
      followedTick = app.time.tick;
      for (let i = 0; i < movers.size; i++) {
        const entity = movers.list[i];
        if (hasMoved(entity, poses)) {
          rememberPose(poses, entity);
          solids.move(entity, matrixOf(matrix, entity));
        } else solids.rest(entity);
      }
    },
    isLoadingNear(point, reach) {
      if (waiting.size === 0 || assets.blocked) return false;
      const { position } = Transform;
      for (const entities of waiting.values())
        for (const entity of entities)
          if ((position[entity * 3] - point[0]) ** 2 + (position[entity * 3 + 2] - point[2]) ** 2 < reach ** 2)
            return true;
      return false;
    },
  };
}
