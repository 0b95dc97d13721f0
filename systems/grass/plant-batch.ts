import type { Gpu } from '../../src/gl/gpu.ts';
import { createProgram, type Program, type ProgramSetup } from '../../src/gl/program.ts';
import { THINNING } from './rings.ts';
import type { Grass, Species } from './species.ts';
import { TILE_SIZE } from './tile.ts';

/** Plants that are drawn together: all the blades, or one species of flower or tuft. */
export interface PlantBatch {
  readonly program: Program;
  /** Plants in a tile before thinning. */
  readonly perTile: number;
  /** Metres to which none is thinned out, at full detail. */
  readonly fullRange: number;
  readonly radius: number;
  /** Keeps plant batches from standing on the same spots. */
  readonly seed: number;
  /** Work before any pass. */
  prepare?(): void;
  /** Sets its own uniforms and state, and binds its vertex array. */
  begin(detail: number): void;
  /** Draws the first `plants` of each of so many `squares`, none of them nearer than `ring`. */
  draw(plants: number, squares: number, ring: number): void;
}

/** A patchy species is placed this many times as densely, and the shader keeps the share that its patch noise gives. */
export const PATCH_PEAK = 2.6;

export const PLANT_DEFINES = { THINNING, PATCH_PEAK, TILE_SIZE: TILE_SIZE.toFixed(1) };

export function createPlantProgram(gpu: Gpu, { vertex, fragment, defines }: ProgramSetup): Program {
  return createProgram(gpu, {
    vertex,
    fragment,
    defines: { ...defines, ...PLANT_DEFINES },
  });
}

/** Plants a tile that `chosen` species have between them. Tufts have densities of their own. */
export function plantsPerTile(grass: Grass, chosen: Species[]): number {
  const shares = (list: Species[]): number => list.reduce((sum, { share, tuft }) => sum + (tuft ? 0 : share), 0);
  return (grass.density * TILE_SIZE ** 2 * shares(chosen)) / shares(grass.species);
}

/** `pattern` for each of `plants` plants, whose vertices are numbered one plant after another. */
export function repeatIndices(pattern: number[], plants: number): Uint32Array {
  const corners = Math.max(...pattern) + 1;
  const indices = new Uint32Array(pattern.length * plants);
  for (let i = 0; i < indices.length; i++)
    indices[i] = Math.floor(i / pattern.length) * corners + pattern[i % pattern.length];
  return indices;
}
