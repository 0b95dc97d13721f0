/** The second, slow stage of building a prop's mesh. It runs in a worker. */

import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { buildLods, orderForCache } from '../../../src/formats/gltf/lods.ts';
import type { PartUnwrap } from '../../baked-light/bake.ts';
import type { EncodedVertices } from './encoded.ts';
import { buildPropMesh, type MeshSource, type PropMesh } from './prop-mesh.ts';
import { compactMesh, VERTEX_WORDS } from './vertices.ts';

const RUN_WORDS = 8192 * VERTEX_WORDS;

async function encode(vertices: Uint32Array): Promise<EncodedVertices> {
  await MeshoptEncoder.ready;
  return Array.from({ length: Math.ceil(vertices.length / RUN_WORDS) }, (_, i) => {
    const run = vertices.slice(i * RUN_WORDS, (i + 1) * RUN_WORDS);
    const count = run.length / VERTEX_WORDS;
    return {
      count,
      bytes: MeshoptEncoder.encodeVertexBufferLevel(new Uint8Array(run.buffer), count, VERTEX_WORDS * 4, 2, 1),
    };
  });
}

/** Adds lightmap UVs and levels of detail, and orders triangles so that the GPU transforms each vertex about once. */
export async function refinePropMesh(source: MeshSource, unwraps: PartUnwrap[] | undefined): Promise<PropMesh> {
  const mesh = await buildPropMesh(source, unwraps, buildLods);
  for (const part of mesh.levels.flatMap(({ parts }) => parts)) {
    // The order of a blended part's triangles shows.
    if (part.material.alphaMode !== 'blend')
      Object.assign(part, compactMesh(part.vertices as Uint32Array, await orderForCache(part.indices)));
    part.vertices = await encode(part.vertices as Uint32Array);
  }
  return mesh;
}
