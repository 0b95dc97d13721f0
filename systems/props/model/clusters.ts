/**
 * Groups props that stand near each other, so that one test against a view culls a whole group.
 *
 * The clusters are the leaves of a Hilbert R-tree: each holds a stretch of the curve, is split when it is full, and is
 * joined to a neighbour when it runs low. So they stay compact however many props come and go.
 */
import { MAX_ENTITIES } from '../../../components/store.ts';
import { withRoom } from '../../../src/util/grow.ts';

/** What is known of each instance for culling: `length` floats from instance × length. `kind` is a sum of KIND. */
export const SPHERE = { x: 0, y: 1, z: 2, radius: 3, scale: 4, model: 5, kind: 6, moves: 7, length: 8 } as const;
export const KIND = { mirrored: 1, hasAppearance: 2 } as const;

/** A cluster's members have the places from cluster × CLUSTER_CAPACITY on. */
export const CLUSTER_CAPACITY = 48;
const USUAL_SIZE = 32;
/** One that falls below the first is joined to a neighbour, if together they are within the second. */
const [LOW_SIZE, JOINED_SIZE] = [20, 44];

/** The curve covers 16 km, and then repeats. */
const GRID_BITS = 15;
const CELLS_PER_METRE = 2;
/** The code of every prop that moves. It lies past the curve's end. */
const MOVING = 4 ** GRID_BITS;

const cellAt = (metres: number): number => Math.floor(metres * CELLS_PER_METRE) + 2 ** (GRID_BITS - 1);

/** A cell's place along Hilbert's curve, which never jumps: cells that are close in this order are close on the ground. */
function hilbertCode(column: number, row: number): number {
  let [code, x, y] = [0, column, row];
  for (let bit = GRID_BITS - 1; bit >= 0; bit--) {
    const right = (x >> bit) & 1;
    const up = (y >> bit) & 1;
    code = code * 4 + ((3 * right) ^ up);
    if (up) continue;
    // The curve runs through each lower quarter mirrored about a diagonal.
    const mirrored = x ^ -right;
    x = y ^ -right;
    y = mirrored;
  }
  return code;
}

export class Clusters {
  /** Of instances. */
  count = 0;
  /** One more than the greatest cluster. Those that are not in use are empty. */
  end = 0;
  sizes = new Int32Array(0);
  /** The x, y, z and radius of a sphere round each cluster. The radius is infinite if its props move. */
  bounds = new Float32Array(0);
  /** The instance at each place. */
  members = new Int32Array(0);
  /** The two halves of its SPHERE, so that culling reads memory straight through. Most frames need only the first. */
  spheres = new Float32Array(0);
  details = new Float32Array(0);
  /** When each place was last filled, and the latest of those times in each cluster. They count from 1. */
  filledAt = new Float64Array(0);
  changedAt = new Float64Array(0);

  private time = 0;
  /** By instance. */
  private places = new Int32Array(0);
  private codes = new Int32Array(0);
  /** Where each cluster's stretch of the curve starts, and the clusters in that order. */
  private starts = new Int32Array(0);
  private readonly order: number[] = [];
  private readonly spare: number[] = [];

  /** `source` is laid out by SPHERE. */
  constructor(public source: Float32Array = new Float32Array(0)) {
    this.makeRoom(source.length / SPHERE.length);
    this.rebuild([]);
  }

  /** Returns `source`, which may have been replaced by one that has room for so many instances. */
  makeRoom(instances: number): Float32Array {
    this.places = withRoom(this.places, instances);
    this.codes = withRoom(this.codes, instances);
    this.source = withRoom(this.source, instances * SPHERE.length);
    return this.source;
  }

  /** Starts again with these instances, which is quicker than adding most of them one by one. */
  rebuild(instances: readonly number[]): void {
    this.end = this.order.length = this.spare.length = 0;
    this.count = instances.length;
    for (const instance of instances) this.codes[instance] = this.codeOf(instance);
    const sorted = this.alongCurve(instances);
    const still = sorted.findLastIndex((instance) => this.codes[instance] !== MOVING) + 1;
    const pack = (some: Int32Array, start: number): void => {
      for (let first = 0; first < Math.max(some.length, 1); first += USUAL_SIZE) {
        const cluster = this.open(first === 0 ? start : this.codes[some[first]]);
        this.fill(cluster, some.subarray(first, first + USUAL_SIZE));
        this.order.push(cluster);
      }
    };
    pack(sorted.subarray(0, still), 0);
    pack(sorted.subarray(still), MOVING);
  }

  add(instance: number): void {
    const code = this.codeOf(instance);
    this.codes[instance] = code;
    let rank = this.rankOf(code);
    if (this.sizes[this.order[rank]] === CLUSTER_CAPACITY) {
      this.split(rank);
      rank = this.rankOf(code);
    }
    const cluster = this.order[rank];
    const place = cluster * CLUSTER_CAPACITY + this.sizes[cluster]++;
    this.put(instance, cluster, place);
    this.count++;
    if (this.reachesEdge(cluster, place)) this.fit(cluster);
  }

  remove(instance: number): void {
    const place = this.places[instance];
    const cluster = Math.floor(place / CLUSTER_CAPACITY);
    const wasAtEdge = this.reachesEdge(cluster, place);
    const last = cluster * CLUSTER_CAPACITY + --this.sizes[cluster];
    this.shift(last, cluster, place);
    this.count--;
    if (wasAtEdge) this.fit(cluster);
    if (this.sizes[cluster] < LOW_SIZE) this.join(cluster);
  }

  /** Call when the sphere of an instance that moves has changed. */
  follow(instance: number): void {
    const place = this.places[instance];
    for (let k = 0; k < 4; k++) {
      this.spheres[place * 4 + k] = this.source[instance * SPHERE.length + k];
      this.details[place * 4 + k] = this.source[instance * SPHERE.length + 4 + k];
    }
  }

  moves(cluster: number): boolean {
    return this.starts[cluster] === MOVING;
  }

  private codeOf(instance: number): number {
    const { source } = this;
    const at = instance * SPHERE.length;
    if (source[at + SPHERE.moves]) return MOVING;
    return hilbertCode(cellAt(source[at + SPHERE.x]), cellAt(source[at + SPHERE.z]));
  }

  private alongCurve(instances: ArrayLike<number>): Int32Array {
    const keys = new Float64Array(instances.length);
    const sorted = new Int32Array(instances.length);
    for (let i = 0; i < keys.length; i++) keys[i] = this.codes[instances[i]] * MAX_ENTITIES + instances[i];
    keys.sort();
    for (let i = 0; i < keys.length; i++) sorted[i] = keys[i] % MAX_ENTITIES;
    return sorted;
  }

  /** The index in `order` of the last cluster that starts at or before `code`. */
  private rankOf(code: number): number {
    const { order, starts } = this;
    let low = 0;
    for (let high = order.length; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (starts[order[middle]] <= code) low = middle;
      else high = middle;
    }
    return low;
  }

  private open(start: number): number {
    const cluster = this.spare.pop() ?? this.end++;
    const places = this.end * CLUSTER_CAPACITY;
    this.sizes = withRoom(this.sizes, this.end);
    this.starts = withRoom(this.starts, this.end);
    this.changedAt = withRoom(this.changedAt, this.end);
    this.bounds = withRoom(this.bounds, this.end * 4);
    this.members = withRoom(this.members, places);
    this.filledAt = withRoom(this.filledAt, places);
    this.spheres = withRoom(this.spheres, places * 4);
    this.details = withRoom(this.details, places * 4);
    this.starts[cluster] = start;
    return cluster;
  }

  private seat(instance: number, cluster: number, place: number): void {
    this.members[place] = instance;
    this.places[instance] = place;
    this.filledAt[place] = this.changedAt[cluster] = ++this.time;
  }

  private put(instance: number, cluster: number, place: number): void {
    this.seat(instance, cluster, place);
    this.follow(instance);
  }

  private shift(from: number, cluster: number, place: number): void {
    const { spheres, details } = this;
    this.seat(this.members[from], cluster, place);
    for (let k = 0; k < 4; k++) {
      spheres[place * 4 + k] = spheres[from * 4 + k];
      details[place * 4 + k] = details[from * 4 + k];
    }
  }

  private fill(cluster: number, instances: Int32Array): void {
    this.sizes[cluster] = instances.length;
    for (let i = 0; i < instances.length; i++) this.put(instances[i], cluster, cluster * CLUSTER_CAPACITY + i);
    this.fit(cluster);
  }

  private split(rank: number): void {
    const cluster = this.order[rank];
    const sorted = this.alongCurve(this.members.subarray(cluster * CLUSTER_CAPACITY, (cluster + 1) * CLUSTER_CAPACITY));
    const half = CLUSTER_CAPACITY / 2;
    const next = this.open(this.codes[sorted[half]]);
    this.fill(cluster, sorted.subarray(0, half));
    this.fill(next, sorted.subarray(half));
    this.order.splice(rank + 1, 0, next);
  }

  private join(cluster: number): void {
    const { order, sizes } = this;
    const rank = order.indexOf(cluster);
    for (let at = Math.max(rank, 1); at <= rank + 1 && at < order.length; at++) {
      const kept = order[at - 1];
      const emptied = order[at];
      if (this.moves(kept) !== this.moves(emptied) || sizes[kept] + sizes[emptied] > JOINED_SIZE) continue;
      const from = emptied * CLUSTER_CAPACITY;
      const to = kept * CLUSTER_CAPACITY + sizes[kept];
      for (let i = 0; i < sizes[emptied]; i++) this.shift(from + i, kept, to + i);
      sizes[kept] += sizes[emptied];
      sizes[emptied] = 0;
      order.splice(at, 1);
      this.spare.push(emptied);
      this.fit(kept);
      return;
    }
  }

  /** How far from a cluster's centre the sphere at `place` reaches. */
  private reachOf(cluster: number, place: number): number {
    const { bounds, spheres } = this;
    let squared = 0;
    for (let k = 0; k < 3; k++) squared += (spheres[place * 4 + k] - bounds[cluster * 4 + k]) ** 2;
    return Math.sqrt(squared) + spheres[place * 4 + 3];
  }

  /** Only such a member's coming or going changes the bounds. */
  private reachesEdge(cluster: number, place: number): boolean {
    return this.reachOf(cluster, place) >= this.bounds[cluster * 4 + 3] * 0.999;
  }

  private fit(cluster: number): void {
    const { bounds, spheres } = this;
    const first = cluster * CLUSTER_CAPACITY;
    const end = first + this.sizes[cluster];
    for (let k = 0; k < 3; k++) {
      let sum = 0;
      for (let place = first; place < end; place++) sum += spheres[place * 4 + k];
      bounds[cluster * 4 + k] = sum / (end - first) || 0;
    }
    let radius = this.moves(cluster) ? Infinity : 0;
    for (let place = first; place < end; place++) radius = Math.max(radius, this.reachOf(cluster, place));
    bounds[cluster * 4 + 3] = radius;
  }
}
