/** Builds a prop's mesh in a worker. */

import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { flattenModel } from '../../../src/formats/gltf/flatten.ts';
import { buildLods, orderForCache } from '../../../src/formats/gltf/lods.ts';
import { type ModelBake, type PartUnwrap, unwrapOf } from '../../baked-light/bake.ts';
import type { EncodedVertices } from './encoded.ts';
import { fixedPart } from './fixed-part.ts';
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

export interface MeshOrder extends Omit<MeshSource, 'parts'> {
  isRefined: boolean;
  baked?: ModelBake;
}

/** `model` is as its file has it. */
export function makePropMesh({ entry, model: whole, pictures, isRefined, baked }: MeshOrder): Promise<PropMesh> {
  const model = fixedPart(whole, entry);
  const source = { entry, model, pictures, parts: flattenModel(model) };
  return isRefined ? refinePropMesh(source, unwrapOf(baked, source.parts)) : buildPropMesh(source);
}
