/**
 * The cells of one set that are within range of the eye. They wrap round a fixed square of slots, so a cell that comes
 * into range takes the place of one that has left it. Cells are loaded nearest first.
 */

import type { ReadonlyVec3 } from 'gl-matrix';
import type { Area } from '../../../src/math/area.ts';
import { type Frustum, seesBox } from '../../../src/math/frustum.ts';
import { COPY_FLOATS, createCell } from '../../../src/scatter/place.ts';
import type { ScatterSet } from '../../../src/scatter/set.ts';
import type { Scatter } from '../scatter.ts';
import { orderCell, SORTED_RANGE } from './cell-order.ts';
import type { NearCopies } from './near-copies.ts';
import { NO_PAGE } from './pages.ts';
import type { Records } from './records.ts';
import { MAX_CELLS, type SetPlan } from './species.ts';

/** Steps east and south from the eye's cell, with the least gap between the two in cells, by that gap. The last is endless. */
function nearestFirst(): { east: Int8Array; south: Int8Array; gaps: Float32Array } {
  const steps: number[][] = [];
  for (let south = -MAX_CELLS - 1; south <= MAX_CELLS + 1; south++)
    for (let east = -MAX_CELLS - 1; east <= MAX_CELLS + 1; east++) {
      const gap = Math.hypot(Math.max(Math.abs(east) - 1, 0), Math.max(Math.abs(south) - 1, 0));
      if (gap <= MAX_CELLS) steps.push([east, south, gap, gap + Math.hypot(east, south) * 1e-3]);
    }
  steps.sort((a, b) => a[3] - b[3]).push([0, 0, Infinity]);
  const column = (k: number): number[] => steps.map((step) => step[k]);
  return { east: Int8Array.from(column(0)), south: Int8Array.from(column(1)), gaps: Float32Array.from(column(2)) };
}

const STEPS = nearestFirst();
const NO_SLOT = -1;
const STATE = { vacant: 0, stale: 1, fresh: 2 } as const;
/** Metres that the eye may move before the cells are looked over again, and by which near ones are kept past their range. */
export const [STRAY, NEAR_SLACK] = [4, 20];
const placed = createCell();

/** Where a window keeps its copies. */
export interface Stores {
  scatter: Scatter;
  records: Records;
  near: NearCopies;
}

export class CellWindow {
  /** By slot: its copies' box, their number, their first pages of records and of rows, when they came, and their order. */
  readonly boxes: Float32Array;
  readonly counts: Uint16Array;
  readonly recordPages: Int32Array;
  readonly nearPages: Int32Array;
  readonly loadedAt: Float32Array;
  readonly isSorted: Uint8Array;

  /** The eye's cell, when the walk began. */
  private column = 0;
  private row = 0;
  /** Metres to the corner of the terrain that was then furthest, or the range if that is less. */
  private extent = 0;
  /** No box has yet gone below or above these. */
  private bottom = Infinity;
  private top = -Infinity;
  private readonly columns: Int32Array;
  private readonly rows: Int32Array;
  private readonly states: Uint8Array;
  private readonly nearSlots: number[] = [];
  private readonly side: number;
  /** The terrain covers the cells from minus these up to, but not including, these. */
  private readonly halfColumns: number;
  private readonly halfRows: number;
  private nearRange = 0;
  private step = 0;
  private wasMarked = false;

  constructor(
    public set: ScatterSet,
    public plan: SetPlan,
    private readonly stores: Stores,
  ) {
    const { sizeX, sizeZ } = stores.scatter.land.ground.field;
    this.halfColumns = Math.ceil(sizeX / 2 / set.cellSize);
    this.halfRows = Math.ceil(sizeZ / 2 / set.cellSize);
    this.side = 2 * Math.min(Math.ceil(this.range / set.cellSize) + 2, Math.max(this.halfColumns, this.halfRows));
    const slots = this.side ** 2;
    this.boxes = new Float32Array(slots * 6);
    this.counts = new Uint16Array(slots);
    this.recordPages = new Int32Array(slots).fill(NO_PAGE);
    this.nearPages = new Int32Array(slots).fill(NO_PAGE);
    this.loadedAt = new Float32Array(slots);
    this.isSorted = new Uint8Array(slots);
    this.columns = new Int32Array(slots);
    this.rows = new Int32Array(slots);
    this.states = new Uint8Array(slots);
  }

  private get range(): number {
    return this.plan.range + this.plan.reach + STRAY;
  }

  /** Metres to the next cell of the walk, or Infinity at its end. */
  get nextGap(): number {
    const gap = STEPS.gaps[this.step] * this.set.cellSize;
    return gap <= this.extent ? gap : Infinity;
  }

  /** Whether cells have been marked stale, and the walk has yet to pass them all. */
  get hasStale(): boolean {
    return this.wasMarked && this.nextGap < Infinity;
  }

  /** Lists the slots of the cells that a frustum may see within so many metres, and returns how many. */
  listSeen(out: Int32Array, frustum: Frustum, range: number): number {
    const { cellSize } = this.set;
    const { reach } = this.plan;
    const steps = Math.ceil(Math.min(range + reach, this.extent) / cellSize);
    const lastRow = Math.min(this.row + steps, this.halfRows - 1);
    let count = 0;
    for (let row = Math.max(this.row - steps, -this.halfRows); row <= lastRow; row++) {
      let west = Math.max(this.column - steps, -this.halfColumns);
      let east = Math.min(this.column + steps, this.halfColumns - 1);
      // Each plane cuts off one end of the row.
      for (let at = 0; at < frustum.length; at += 4) {
        const y = frustum[at + 1] > 0 ? this.top : this.bottom;
        const z = frustum[at + 2] > 0 ? (row + 1) * cellSize + reach : row * cellSize - reach;
        const x = -(frustum[at + 1] * y + frustum[at + 2] * z + frustum[at + 3]) / frustum[at];
        if (frustum[at] > 0) west = Math.max(west, Math.floor((x - reach) / cellSize));
        if (frustum[at] < 0) east = Math.min(east, Math.floor((x + reach) / cellSize));
      }
      if (!(west <= east)) continue;
      for (let column = west | 0; column <= east; column++) {
        const slot = this.slotOf(column, row);
        if (this.holds(slot, column, row) && seesBox(frustum, this.boxes, slot * 6)) out[count++] = slot;
      }
    }
    return count;
  }

  /** Metres from a point to a slot's copies. */
  distanceTo(slot: number, point: ReadonlyVec3): number {
    let squared = 0;
    for (let k = 0; k < 3; k++)
      squared += Math.max(this.boxes[slot * 6 + k] - point[k], point[k] - this.boxes[slot * 6 + 3 + k], 0) ** 2;
    return Math.sqrt(squared);
  }

  /** Metres from a point to the furthest that a slot's copies may stand. */
  furthestFrom(slot: number, point: ReadonlyVec3): number {
    let squared = 0;
    for (let k = 0; k < 3; k++)
      squared +=
        (Math.max(point[k] - this.boxes[slot * 6 + k], this.boxes[slot * 6 + 3 + k] - point[k]) - this.plan.reach) ** 2;
    return Math.sqrt(squared);
  }

  /** Starts the walk again. Copies within `nearRange` may be meshes. */
  restart(eye: ReadonlyVec3, nearRange: number): void {
    const { cellSize } = this.set;
    const { nearSlots } = this;
    this.wasMarked = this.hasStale;
    this.column = Math.floor(eye[0] / cellSize);
    this.row = Math.floor(eye[2] / cellSize);
    const east = Math.abs(eye[0]) + this.halfColumns * cellSize;
    this.extent = Math.min(this.range, Math.hypot(east, Math.abs(eye[2]) + this.halfRows * cellSize));
    this.nearRange = nearRange + STRAY * 2;
    this.step = 0;
    for (let i = nearSlots.length - 1; i >= 0; i--)
      if (this.distanceTo(nearSlots[i], eye) > this.nearRange + NEAR_SLACK) this.dropNear(nearSlots[i]);
  }

  /**
   * Walks on until it has placed a cell, which is then taken to have come at `time`. Returns the metres to that cell if
   * its copies are new, and otherwise Infinity.
   */
  advance(eye: ReadonlyVec3, time: number): number {
    for (; this.nextGap < Infinity; this.step++) {
      const column = this.column + STEPS.east[this.step];
      const row = this.row + STEPS.south[this.step];
      const slot = this.slotOf(column, row);
      if (slot === NO_SLOT) continue;
      const isHeld = this.holds(slot, column, row);
      const isFresh = isHeld && this.states[slot] === STATE.fresh;
      // One that is sorted stays so a little further, lest it change with each step to and fro.
      const slack = isHeld ? this.isSorted[slot] * this.set.cellSize * 1.5 : 0;
      const sorts = this.plan.error > 0 && this.nextGap < SORTED_RANGE + slack;
      const isKept = isFresh && Number(sorts) === this.isSorted[slot];
      if (isKept && !this.lacksRows(slot, eye)) continue;
      this.stores.scatter.place(placed, this.set, column, row);
      const ranks = orderCell(placed, sorts);
      this.isSorted[slot] = Number(sorts);
      if (!isKept) this.fill(slot, column, row, ranks);
      if (!isHeld) this.loadedAt[slot] = time;
      if (this.lacksRows(slot, eye)) this.addNear(slot);
      const gap = this.nextGap;
      this.step++;
      return isFresh ? Infinity : gap;
    }
    return Infinity;
  }

  /** Their old copies are drawn until the walk reaches them. */
  markStale({ minX, minZ, maxX, maxZ }: Area): void {
    const { cellSize } = this.set;
    for (let slot = 0; slot < this.states.length; slot++) {
      const x = this.columns[slot] * cellSize;
      const z = this.rows[slot] * cellSize;
      if (this.states[slot] === STATE.vacant || x > maxX || x + cellSize < minX || z > maxZ || z + cellSize < minZ)
        continue;
      this.states[slot] = STATE.stale;
      this.wasMarked = true;
    }
    this.step = 0;
  }

  release(): void {
    for (let slot = 0; slot < this.states.length; slot++) this.empty(slot);
  }

  private slotOf(column: number, row: number): number {
    const x = column + this.halfColumns;
    const z = row + this.halfRows;
    if (x < 0 || z < 0 || column >= this.halfColumns || row >= this.halfRows) return NO_SLOT;
    return (z % this.side) * this.side + (x % this.side);
  }

  private holds(slot: number, column: number, row: number): boolean {
    return this.states[slot] !== STATE.vacant && this.columns[slot] === column && this.rows[slot] === row;
  }

  private lacksRows(slot: number, eye: ReadonlyVec3): boolean {
    if (this.nextGap > this.nearRange + this.plan.reach) return false;
    return this.counts[slot] > 0 && this.nearPages[slot] === NO_PAGE && this.distanceTo(slot, eye) < this.nearRange;
  }

  private fill(slot: number, column: number, row: number, ranks: Uint8Array): void {
    const { boxes, plan } = this;
    const { count, copies } = placed;
    this.empty(slot);
    this.columns[slot] = column;
    this.rows[slot] = row;
    this.states[slot] = STATE.fresh;
    this.counts[slot] = count;
    if (plan.error > 0) this.recordPages[slot] = this.stores.records.add(placed, plan.species, ranks);
    for (let k = 0; k < 3; k++) {
      let least = Infinity;
      let most = -Infinity;
      for (let at = k; at < count * COPY_FLOATS; at += COPY_FLOATS) {
        least = Math.min(least, copies[at]);
        most = Math.max(most, copies[at]);
      }
      boxes[slot * 6 + k] = least - plan.reach;
      boxes[slot * 6 + 3 + k] = most + plan.reach;
    }
    this.bottom = Math.min(this.bottom, boxes[slot * 6 + 1]);
    this.top = Math.max(this.top, boxes[slot * 6 + 4]);
  }

  private addNear(slot: number): void {
    const { near, records } = this.stores;
    this.nearPages[slot] = near.add(placed, this.plan.species, records.pages, this.recordPages[slot]);
    if (this.nearPages[slot] !== NO_PAGE) this.nearSlots.push(slot);
  }

  private dropNear(slot: number): void {
    this.stores.near.remove(this.nearPages[slot]);
    this.nearPages[slot] = NO_PAGE;
    this.nearSlots.splice(this.nearSlots.indexOf(slot), 1);
  }

  private empty(slot: number): void {
    if (this.nearPages[slot] !== NO_PAGE) this.dropNear(slot);
    this.stores.records.pages.release(this.recordPages[slot]);
    this.recordPages[slot] = NO_PAGE;
  }
}
