/**
 * For each despawn, bitECS asks every query whether it has the entity, and lists it in those that do. Its sets make both
 * slow in a large world: a miss looks up the property "undefined", and the list is a sparse array made anew each frame.
 */
import { $internal, type InternalWorld, type Query, type World } from 'bitecs';
import { EntitySet } from './entity-set.ts';

class Removals extends EntitySet {
  readonly dense = this.list;

  remove(entity: number): void {
    this.delete(entity);
  }

  reset(): void {
    this.clear();
  }
}

class QuickQueries extends Set<Query> {
  override add(query: Query): this {
    const { dense, sparse } = query;
    // A buffered query keeps its members elsewhere.
    if (Array.isArray(dense)) query.has = (entity) => dense.length > 0 && dense[sparse[entity] ?? 0] === entity;
    query.toRemove = new Removals() as unknown as Query['toRemove'];
    return super.add(query);
  }
}

/** For a world that has no queries yet. */
export function quickenRemoval(world: World): void {
  (world as InternalWorld)[$internal].queries = new QuickQueries();
}
