/**
 * Entities' numbers. Columns belong to the module, so every app takes its numbers from one index. A despawned entity's
 * number waits its turn behind thousands of others, and by then no entity field holds it.
 */
import {
  $internal,
  addComponent,
  addEntity,
  createEntityIndex,
  createWorld,
  type InternalWorld,
  observe,
  onRemove,
  query,
  removeEntity,
  type World,
} from 'bitecs';
import { declarationOf, declared, observeComponents } from '../../components/define.ts';
import { NOBODY } from '../../components/fields.ts';
import { Identity } from '../../components/identity.ts';
import { MAX_ENTITIES } from '../../components/store.ts';
import { InputError } from '../util/errors.ts';
import { quickenRemoval } from './quick-removal.ts';

/** bitECS keeps the numbers in use at the front of `dense`, and gives out the one that follows them. */
let index = createEntityIndex();
let worlds = 0;
/** The most entities that there have been at once. */
let peak = 0;
/** So many numbers are kept waiting, or `peak` if that is more: a level's worth can go and come with none reused. */
const LEAST_WAITING = 4096;
/** Despawned numbers, oldest first, in a ring. */
const freed = { numbers: new Int32Array(MAX_ENTITIES), first: 0, count: 0 };

function swapTo(entity: number, place: number): void {
  const { dense, sparse } = index;
  const [from, other] = [sparse[entity], dense[place]];
  [dense[from], sparse[other], dense[place], sparse[entity]] = [other, from, entity, place];
}

function release(entity: number): void {
  if (freed.count < MAX_ENTITIES) freed.numbers[(freed.first + freed.count++) % MAX_ENTITIES] = entity;
}

/** Has bitECS give out an unused number next or, once enough are waiting, the one that has been free longest. */
function chooseNext(): void {
  peak = Math.max(peak, index.aliveCount + 1);
  if (freed.count <= Math.max(peak, LEAST_WAITING) && index.maxId + 1 < MAX_ENTITIES) {
    index.sparse[++index.maxId] = index.dense.push(index.maxId) - 1;
    return void swapTo(index.maxId, index.aliveCount);
  }
  if (index.aliveCount === index.dense.length) throw new InputError(`The world is full at ${MAX_ENTITIES} entities`);
  while (freed.count > 0) {
    const entity = freed.numbers[freed.first];
    freed.first = (freed.first + 1) % MAX_ENTITIES;
    freed.count--;
    // bitECS's own `addEntity` may have taken it.
    if (index.sparse[entity] >= index.aliveCount) return void swapTo(entity, index.aliveCount);
  }
}

export interface Entities {
  readonly world: World;
  spawn(): number;
  despawn(entity: number): void;
  has(entity: number): boolean;
  /** Sets to NOBODY each entity field whose entity has gone since the last call. */
  clearReferences(): void;
  /** Gives back every number, and clears their objects and flags. */
  dispose(): void;
}

export function createEntities(): Entities {
  // With no app left, numbers start again, so that each level is numbered alike however many came before.
  if (worlds++ === 0) [index, freed.count, peak] = [createEntityIndex(), 0, 0];
  const world: World = createWorld(index);
  quickenRemoval(world);
  const own = (world as InternalWorld)[$internal].entityComponents;
  const stopObserving = observeComponents(world, own);
  const references: { holders: ArrayLike<number>; column: Int32Array }[] = [];
  /** Despawned since references were last cleared. */
  const lost = new Set<number>();
  let [serial, listed] = [0, 0];

  observe(world, onRemove(Identity), (entity: number) => {
    lost.add(entity);
    release(entity);
  });

  function listReferences(): void {
    for (const component of [...declared.values()].slice(listed))
      for (const { refersTo, column } of Object.values(declarationOf(component).fields))
        if (refersTo === 'entities')
          references.push({ holders: query(world, [component]), column: column as Int32Array });
    listed = declared.size;
  }

  function clearReferences(): void {
    if (lost.size === 0) return;
    lost.clear();
    if (listed < declared.size) listReferences();
    const { sparse, aliveCount } = index;
    for (const { holders, column } of references)
      for (let i = 0; i < holders.length; i++) {
        const target = column[holders[i]];
        if (target !== NOBODY && !(sparse[target] < aliveCount)) column[holders[i]] = NOBODY;
      }
  }

  return {
    world,
    has: (entity) => own.has(entity),
    spawn() {
      chooseNext();
      if (lost.has(index.dense[index.aliveCount])) clearReferences();
      const entity = addEntity(world);
      addComponent(world, entity, Identity);
      Identity.serial[entity] = serial++;
      return entity;
    },
    despawn(entity) {
      if (own.has(entity)) removeEntity(world, entity);
    },
    clearReferences,
    dispose() {
      const all = [...declared.values()];
      const columns = all.flatMap((component) => Object.values(component).filter(Array.isArray));
      const flags = all.flatMap((component) => Object.values(component).filter((each) => each instanceof Uint8Array));
      for (const entity of own.keys()) {
        for (const column of columns) column[entity] = undefined;
        // No `onRemove` runs here, and a system may read a flag without asking whether its component is there.
        for (const column of flags) if (column[entity]) column[entity] = 0;
        swapTo(entity, --index.aliveCount);
        release(entity);
      }
      own.clear();
      stopObserving();
      worlds--;
    },
  };
}
