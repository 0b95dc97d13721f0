/**
 * A character's levels of detail. The simplifier sees how vertices move in a few poses and under the blendshapes, so
 * elbows keep their rings, and lips or parts that only touch at rest are not welded.
 */

import { buildLods, orderForCache } from '../../../src/formats/gltf/lods.ts';
import type { Material } from '../../../src/formats/gltf/model.ts';
import { hashInt } from '../../../src/math/random.ts';
import type { Part } from '../blendshapes/parts.ts';
import { boneMatrices, skinPositions, sumOffsets } from './bounds.ts';
import type { MergedMesh } from './mesh.ts';
import type { Skeleton } from './pose.ts';
import { meanBulge, smoothShare } from './swell.ts';

export interface Submesh {
  material: Material;
  /** Its run of the index list at each level. */
  levels: { first: number; count: number }[];
}

export interface Lods {
  indices: Uint16Array | Uint32Array;
  submeshes: Submesh[];
  /** Each level's error against the full mesh, in metres. */
  errors: number[];
  /** How far each level is drawn out along its normals. All submeshes go alike, so that skin stays inside clothes. */
  swells: number[];
}

const SAMPLE_POSES = 3;
/** Levels closer in error than this ratio are not worth a draw of their own. */
const MIN_ERROR_RATIO = 1.25;
/** Most of a crowd's triangles are in the middle levels, so those lie closer together. */
const ratioAfter = (triangles: number): number => (triangles > 600 && triangles < 10_000 ? Math.SQRT1_2 : 0.5);
/** An error over this share of a model's size loses limbs or the head, which changes a far crowd's colour. So it counts for more. */
const LIMB = 1 / 16;

/** Eyes and teeth lie just under a face, and show through a flattened one. Levels of few triangles are too far off for that. */
const faceWeightAfter = (triangles: number): number => (triangles > 900 ? 1.65 : 0);

/** The normals where blendshapes move the mesh, if that is in a band no taller than a face. The rest are zero. */
function faceNormals(parts: Part[], positions: Float32Array, normals: Float32Array, size: number): Float32Array {
  const moved = sumOffsets(parts, Math.abs);
  const kept = new Float32Array(normals.length);
  let [low, high] = [Infinity, -Infinity];
  for (let at = 0; at < moved.length; at += 3) {
    if (moved[at] + moved[at + 1] + moved[at + 2] === 0) continue;
    kept.set(normals.subarray(at, at + 3), at);
    low = Math.min(low, positions[at + 1]);
    high = Math.max(high, positions[at + 1]);
  }
  return high - low < size / 3 ? kept : kept.fill(0);
}

export async function buildCharacterLods(
  mesh: MergedMesh,
  parts: Part[],
  skeleton: Skeleton,
  poses: Float32Array,
  size: number,
): Promise<Lods> {
  const { normal, color, factors, uv } = mesh.vertices;
  const matricesIn = boneMatrices(skeleton, mesh.bones);
  const positions = skinPositions(mesh, matricesIn(skeleton.rest));
  const frameCount = poses.length / skeleton.rest.length;
  const motions = Array.from({ length: SAMPLE_POSES }, (_, i) => {
    const frame = Math.floor(((i + 0.3) / SAMPLE_POSES) * frameCount);
    const posed = skinPositions(mesh, matricesIn(poses.subarray(frame * skeleton.rest.length)));
    return { values: posed.map((value, k) => value - positions[k]), weight: 2 / size };
  });
  const attributes = [
    ...motions,
    { values: sumOffsets(parts, (offset, shape) => offset * (hashInt(shape + 1) / 2 ** 32)), weight: 8 / size },
    { values: normal, weight: 0.15 },
    { values: faceNormals(parts, positions, normal, size), weight: faceWeightAfter },
    { values: Float32Array.from(color, (value) => Math.sqrt(value / 65535)), weight: 1 },
    { values: factors.filter((_, i) => i % 4 === 2), weight: 0.2 },
  ];

  const lods = await Promise.all(
    mesh.submeshes.map(async ({ indices, material }) => {
      const mapped = { values: uv, weight: material.baseColorTexture ? 2 : 0 };
      const options = { attributes: [...attributes, mapped], ratio: ratioAfter, maxLevels: 16 };
      const choices = await buildLods({ positions, indices }, options);
      for (const lod of choices) lod.error *= Math.max(lod.error / (size * LIMB), 1) ** 2;
      // Blended triangles keep the order that their artist gave them.
      if (material.alphaMode !== 'BLEND') for (const lod of choices) lod.indices = await orderForCache(lod.indices);
      return choices;
    }),
  );

  const errors: number[] = [];
  for (const { error } of lods.flat().sort((a, b) => b.error - a.error))
    if (errors.length === 0 || (error < errors[0] && error * MIN_ERROR_RATIO <= errors[0])) errors.unshift(error);

  const indices: number[] = [];
  const submeshes = lods.map((choices, submesh): Submesh => {
    const runs = choices.map((lod) => {
      const first = indices.length;
      for (const index of lod.indices) indices.push(index);
      return { first, count: lod.indices.length };
    });
    const levels = errors.map((most) => runs[most > 0 ? choices.findLastIndex((lod) => lod.error <= most) : 0]);
    return { material: mesh.submeshes[submesh].material, levels };
  });
  const trianglesAt = (level: number): number[] =>
    submeshes.flatMap(({ levels }) => indices.slice(levels[level].first, levels[level].first + levels[level].count));
  const fullBulge = meanBulge(mesh.vertices, trianglesAt(0));
  const swells = errors.map((error, level) => {
    const triangles = trianglesAt(level);
    const lost = Math.min(meanBulge(mesh.vertices, triangles) - fullBulge, error / 2);
    return lost > 0 ? lost * smoothShare(mesh.vertices, triangles) : 0;
  });
  // The largest index of either type would restart the primitive.
  const IndexArray = positions.length / 3 < 2 ** 16 ? Uint16Array : Uint32Array;
  return { indices: IndexArray.from(indices), submeshes, errors, swells };
}
