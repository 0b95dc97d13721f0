/** Lights one cell: its tile of the ground map, and its probes. */
import { vec3 } from 'gl-matrix';
import type { BakedState } from '../core/lightmap/bake.ts';
import {
  CELL_SIZE,
  type CellGrid,
  cellIndex,
  PROBE_SPACING,
  PROBES_ACROSS,
  TILE_SIZE,
} from '../core/lightmap/cells.ts';
import type { ByteImage } from '../core/lightmap/packing.ts';
import { PROBE } from '../core/lightmap/probes.ts';
import type { Ground } from '../core/terrain/ground.ts';
import { copyRectangle, type Place, toLevels, writeRectangle } from './images.ts';
import type { Cell } from './plan.ts';
import { type Patch, POINT, RESULT } from './trace/patch.ts';
import type { Job } from './worker.ts';

/** Texels traced round a tile, for the denoiser to draw on. */
const APRON = 1;
/** Metres above the ground at which it is measured: clear of its own creases. */
const HEIGHT = 0.02;
/** The ground is mostly open, and half hidden by grass. */
const EFFORT = 0.6;
/** The time for a texel of ground and for a probe, beside a prop's texel. */
const TEXEL_COST = 0.35;
const PROBE_COST = 2;

export interface CellTarget {
  ground: Ground;
  cell: Cell;
  seed: number;
  coarseness: number;
}

export function tilePlace({ tilesAcross }: CellGrid, index: number): Place {
  return [(index % tilesAcross) * TILE_SIZE, Math.floor(index / tilesAcross) * TILE_SIZE];
}

function patchSide(coarseness: number): number {
  return (TILE_SIZE - 1) / coarseness + 1 + 2 * APRON;
}

function groundPatch({ ground, cell: { column, row }, seed, coarseness }: CellTarget): Patch {
  const side = patchSide(coarseness);
  const step = (CELL_SIZE * coarseness) / (TILE_SIZE - 1);
  const points = new Float32Array(side * side * POINT.length);
  const normal = vec3.create();
  for (let texel = 0; texel < side * side; texel++) {
    const x = column * CELL_SIZE + ((texel % side) - APRON) * step;
    const z = row * CELL_SIZE + (Math.floor(texel / side) - APRON) * step;
    const at = texel * POINT.length;
    ground.normalAt(normal, x, z);
    points.set([x, ground.heightAt(x, z) + HEIGHT, z], at + POINT.position);
    points.set(normal, at + POINT.normal);
    points.set(normal, at + POINT.face);
    points.set([step, (-step * normal[0]) / normal[1], 0], at + POINT.across);
    points.set([0, (-step * normal[2]) / normal[1], step], at + POINT.down);
    points[at + POINT.effort] = EFFORT;
  }
  return { width: side, height: side, charts: new Int32Array(side * side), points, seed, firstIndex: 0 };
}

function probePositions({ column, row, lowestLayer, layers }: Cell): Float64Array {
  const positions = new Float64Array(layers * PROBES_ACROSS ** 2 * 3);
  for (let probe = 0; probe < positions.length / 3; probe++) {
    const i = column * PROBES_ACROSS + (probe % PROBES_ACROSS);
    const k = row * PROBES_ACROSS + (Math.floor(probe / PROBES_ACROSS) % PROBES_ACROSS);
    const layer = lowestLayer + Math.floor(probe / PROBES_ACROSS ** 2);
    positions.set(
      [i, layer, k].map((step) => (step + 0.5) * PROBE_SPACING),
      probe * 3,
    );
  }
  return positions;
}

/** The tile without its apron. Texels that a coarse patch skipped are blended from the four round them. */
function tileLevels(levels: Float32Array, coarseness: number): Float32Array {
  const side = patchSide(coarseness);
  const stride = levels.length / side ** 2;
  const tile = new Float32Array(TILE_SIZE ** 2 * stride);
  for (let texel = 0; texel < TILE_SIZE ** 2; texel++) {
    for (let corner = 0; corner < 4; corner++) {
      const column = Math.floor(((texel % TILE_SIZE) + (corner & 1) * (coarseness - 1)) / coarseness) + APRON;
      const row = Math.floor((Math.floor(texel / TILE_SIZE) + (corner >> 1) * (coarseness - 1)) / coarseness) + APRON;
      for (let i = 0; i < stride; i++) tile[texel * stride + i] += levels[(row * side + column) * stride + i] / 4;
    }
  }
  return tile;
}

export function cellJob(target: CellTarget, grid: CellGrid, states: BakedState[]): Job {
  const { cell, seed, coarseness } = target;
  const index = cellIndex(grid, cell.column, cell.row);
  return {
    cost: patchSide(coarseness) ** 2 * TEXEL_COST + cell.layers * PROBES_ACROSS ** 2 * PROBE_COST,
    async run(worker) {
      const [results, probes] = await Promise.all([
        worker.tracePatch(groundPatch(target)),
        worker.traceProbes(probePositions(cell), ~seed),
      ]);
      const levels = tileLevels(toLevels(results), coarseness);
      for (const [i, state] of states.entries()) {
        state.probes.data.set(probes[i], grid.stacks[index * 3 + 2] * PROBE.bytes);
        const sourceOf = (texel: number): number => (texel * states.length + i) * RESULT.length;
        writeRectangle(state.ground, tilePlace(grid, index), [TILE_SIZE, TILE_SIZE], levels, sourceOf);
      }
    },
  };
}

/** Neighbouring tiles each measured the edge that they share. The northern or western one's is kept. */
export function joinTiles(image: ByteImage, grid: CellGrid, cells: Cell[]): void {
  for (const [index, { column, row }] of cells.entries()) {
    for (const [west, north] of [
      [1, 0],
      [-1, 1],
      [1, 1],
      [0, 1],
    ]) {
      const other = cellIndex(grid, column - west, row - north);
      if (other < 0) continue;
      const [[toX, toY], [x, y]] = [tilePlace(grid, index), tilePlace(grid, other)];
      const last = TILE_SIZE - 1;
      const to: Place = [toX + (west < 0 ? last : 0), toY];
      const from: Place = [x + (west > 0 ? last : 0), y + north * last];
      copyRectangle(image, to, image, from, [west ? 1 : TILE_SIZE, north ? 1 : TILE_SIZE]);
    }
  }
}
