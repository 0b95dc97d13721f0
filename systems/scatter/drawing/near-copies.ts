/** The copies of the cells near the eye, as rows that the props' painter culls, sorts and draws. None is an entity. */
import { mat4, quat, type ReadonlyVec3, vec3 } from 'gl-matrix';
import { bytes, ints, MAX_ENTITIES } from '../../../components/store.ts';
import { lerp } from '../../../src/math/scalar.ts';
import { type Cell, COPY_FLOATS, copyRotation } from '../../../src/scatter/place.ts';
import { withRoom } from '../../../src/util/grow.ts';
import type { BakedLight } from '../../baked-light/baked-light.ts';
import type { Instances } from '../../props/instances.ts';
import { Clusters, SPHERE } from '../../props/model/clusters.ts';
import type { PropMesh } from '../../props/model/prop-mesh.ts';
import { INSTANCES_ACROSS, isAmongProbes, ROW, writePlace, writeProbeSample } from '../../props/rows.ts';
import { NO_PAGE, PAGE, Pages } from './pages.ts';
import { hashOfCopy } from './records.ts';

/** Each copy changes level, and ends, at its own share of the distance, from this to 1. So no ring shows. */
export const LEAST_JITTER = 0.78;

const matrix = mat4.create();
const rotation = quat.create();
const [position, scale] = [vec3.create(), vec3.create()];
const byteOf = (hash: number, byte: number): number => (((hash >>> (byte * 8)) & 255) + 0.5) / 256;

export class NearCopies implements Instances {
  private spheres: Float32Array = new Float32Array(0);
  private readonly isUsed = bytes();
  private readonly pages = new Pages(MAX_ENTITIES / PAGE);
  private litVersion: number;
  readonly clusters = new Clusters();
  readonly staleLines = new Uint8Array(MAX_ENTITIES / INSTANCES_ACROSS);
  /** By instance: the number of its record. */
  readonly records = ints();
  rows = new Float32Array(0);
  meshes: PropMesh[] = [];
  end = 0;

  constructor(private readonly baked: BakedLight) {
    this.litVersion = baked.version;
  }

  numberOf(): number {
    return -1;
  }

  meshOf(instance: number): PropMesh {
    return this.meshes[this.spheres[instance * SPHERE.length + SPHERE.model]];
  }

  scaleOf(instance: number): number {
    return this.radiusOf(instance) / this.meshOf(instance).radius;
  }

  radiusOf(instance: number): number {
    return this.spheres[instance * SPHERE.length + SPHERE.radius];
  }

  /** Metres from a point to its origin. */
  distanceTo(instance: number, point: ReadonlyVec3): number {
    let squared = 0;
    for (let k = 0; k < 3; k++) squared += (this.rows[instance * ROW.length + k * 4 + 3] - point[k]) ** 2;
    return Math.sqrt(squared);
  }

  /** Returns their first page. `firstRecords` starts the same copies' chain in `recordPages`. */
  add({ count, copies }: Cell, species: number[], recordPages: Pages, firstRecords: number): number {
    const { pages } = this;
    const first = pages.take(count);
    this.end = pages.end * PAGE;
    this.spheres = this.clusters.makeRoom(this.end);
    this.rows = withRoom(this.rows, (this.end + INSTANCES_ACROSS) * ROW.length);
    for (let page = first, records = firstRecords, copy = 0; page !== NO_PAGE; page = pages.next[page]) {
      for (let i = 0; i < PAGE && copy < count; i++, copy++) {
        const instance = page * PAGE + i;
        this.spheres[instance * SPHERE.length + SPHERE.model] = species[copies[copy * COPY_FLOATS + 7]];
        this.records[instance] = records === NO_PAGE ? -1 : records * PAGE + i;
        this.write(instance, copies, copy * COPY_FLOATS);
        this.isUsed[instance] = 1;
        this.clusters.add(instance);
      }
      if (records !== NO_PAGE) records = recordPages.next[records];
    }
    return first;
  }

  remove(first: number): void {
    for (let page = first; page !== NO_PAGE; page = this.pages.next[page])
      for (let instance = page * PAGE; instance < (page + 1) * PAGE && this.isUsed[instance]; instance++) {
        this.clusters.remove(instance);
        this.isUsed[instance] = 0;
      }
    this.pages.release(first);
  }

  /** Follows the baked light. */
  update(): void {
    if (this.litVersion === this.baked.version) return;
    for (let instance = 0; instance < this.end; instance++)
      if (this.isUsed[instance] && (this.litVersion === 0 || isAmongProbes(this.rows, instance))) this.light(instance);
    this.litVersion = this.baked.version;
  }

  private write(instance: number, copies: Float32Array, at: number): void {
    const mesh = this.meshOf(instance);
    const hash = hashOfCopy(copies, at);
    const size = copies[at + 3];
    vec3.set(position, copies[at], copies[at + 1], copies[at + 2]);
    mat4.fromRotationTranslationScale(
      matrix,
      copyRotation(rotation, copies, at),
      position,
      vec3.set(scale, size, size, size),
    );
    writePlace(this.rows, this.spheres, instance, mesh, matrix, size, size * lerp(LEAST_JITTER, 1, byteOf(hash, 2)));
    for (let k = 0; k < 2; k++)
      this.rows[instance * ROW.length + ROW.tints + k] = (byteOf(hash, k) * 2 - 1) * mesh.entry.variation;
    this.light(instance);
  }

  private light(instance: number): void {
    writeProbeSample(this.rows, instance, this.meshOf(instance), this.baked);
    this.staleLines[Math.floor(instance / INSTANCES_ACROSS)] = 1;
  }
}
