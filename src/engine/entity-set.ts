import { withRoom } from '../util/grow.ts';

/** A set of entities that a frame can walk by index. Deleting one moves the last into its place. */
export class EntitySet {
  readonly list: number[] = [];
  private indices = new Int32Array(0);

  get size(): number {
    return this.list.length;
  }

  /** -1 for one that is not in the set. */
  indexOf(entity: number): number {
    if (entity < 0 || entity >= this.indices.length) return -1;
    const index = this.indices[entity];
    return index < this.list.length && this.list[index] === entity ? index : -1;
  }

  has(entity: number): boolean {
    return this.indexOf(entity) >= 0;
  }

  add(entity: number): void {
    if (this.indexOf(entity) >= 0) return;
    this.indices = withRoom(this.indices, entity + 1);
    this.indices[entity] = this.list.push(entity) - 1;
  }

  delete(entity: number): void {
    const index = this.indexOf(entity);
    if (index < 0) return;
    const last = this.list.pop() as number;
    if (last === entity) return;
    this.list[index] = last;
    this.indices[last] = index;
  }

  clear(): void {
    this.list.length = 0;
  }
}

/** The parts of a Map that are needed, with no hashing: that is slow among tens of thousands that come and go. */
export class EntityMap<T> {
  private readonly keys = new EntitySet();
  private readonly items: T[] = [];

  has(entity: number): boolean {
    return this.keys.indexOf(entity) >= 0;
  }

  get(entity: number): T | undefined {
    const index = this.keys.indexOf(entity);
    return index < 0 ? undefined : this.items[index];
  }

  values(): readonly T[] {
    return this.items;
  }

  set(entity: number, item: T): void {
    this.keys.add(entity);
    this.items[this.keys.indexOf(entity)] = item;
  }

  delete(entity: number): void {
    const index = this.keys.indexOf(entity);
    if (index < 0) return;
    this.keys.delete(entity);
    this.items[index] = this.items[this.items.length - 1];
    this.items.pop();
  }
}
