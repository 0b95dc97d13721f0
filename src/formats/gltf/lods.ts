/** Levels of detail: shorter index lists over the same vertices, each with its error against the full mesh. */
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { firstEqualRows, interleave } from './vertices.ts';

export interface Lod {
  indices: Uint32Array;
  /** In the units of the positions: metres, for a flattened model. It grows from level to level. */
  error: number;
}

/** A number, or one for each level, from the triangles of the level before it. */
type PerLevel = number | ((triangles: number) => number);
const valueAfter = (triangles: number, value: PerLevel): number =>
  typeof value === 'number' ? value : value(triangles);

export interface LodOptions {
  /**
   * Vertex attributes to preserve. Getting one wrong by 1 across a patch counts as `weight` times the patch's width:
   * about 0.3 suits normals, 1 colours and 2 texture coordinates.
   */
  attributes?: { values: ArrayLike<number>; weight: PerLevel }[];
  /** Each level aims at this share of the triangles of the one before. */
  ratio?: PerLevel;
  maxLevels?: number;
}

const MIN_TRIANGLES = 8;

/** The same triangles, in an order in which the GPU shades each vertex fewer times. */
export async function orderForCache(indices: Uint32Array): Promise<Uint32Array> {
  await MeshoptEncoder.ready;
  if (indices.length === 0) return indices;
  // The encoder renumbers the vertices too, which is undone here: levels share them.
  const ordered = indices.slice();
  const [renumbered, used] = MeshoptEncoder.reorderMesh(ordered, true, false);
  const original = new Uint32Array(used);
  for (const [vertex, number] of renumbered.entries()) if (number < used) original[number] = vertex;
  return ordered.map((number) => original[number]);
}

/** The first level is the mesh itself. The last may be empty, when the whole mesh is within its error. */
export async function buildLods(
  { positions, indices }: { positions: Float32Array; indices: Uint32Array },
  { attributes = [], ratio = 0.4, maxLevels = 6 }: LodOptions = {},
): Promise<Lod[]> {
  await MeshoptSimplifier.ready;
  const count = positions.length / 3;
  const extent = MeshoptSimplifier.getScale(positions, 3);
  const lods: Lod[] = [{ indices, error: 0 }];
  if (extent === 0) return lods;

  const values = interleave(
    count,
    attributes.map((attribute) => attribute.values),
  );
  const columns = attributes.flatMap((a) => Array<PerLevel>(a.values.length / count).fill(a.weight));
  // Copies of a vertex would look like a seam.
  const first = firstEqualRows(interleave(count, [positions, values]), 3 + columns.length);
  const welded = indices.map((index) => first[index]);

  while (lods.length < maxLevels) {
    const last = lods[lods.length - 1];
    const triangles = last.indices.length / 3;
    const target = Math.floor(triangles * valueAfter(triangles, ratio)) * 3;
    if (target < MIN_TRIANGLES * 3) break;
    const weights = columns.map((weight) => valueAfter(triangles, weight));
    const enough = (last.indices.length + target) / 2;
    let [simpler, error] = MeshoptSimplifier.simplifyWithAttributes(
      welded,
      positions,
      3,
      values,
      weights.length,
      weights,
      null,
      target,
      1,
      ['Prune', 'Permissive'],
    );
    if (simpler.length > enough)
      [simpler, error] = MeshoptSimplifier.simplifySloppy(welded, positions, 3, null, target, 1);
    if (simpler.length > enough) break;
    lods.push({ indices: simpler, error: Math.max(error * extent, last.error) });
  }
  return lods;
}
