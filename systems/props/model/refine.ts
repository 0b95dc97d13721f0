/** Builds a prop's mesh in a worker. */

import { encode } from '../../../src/formats/encode.ts';
import { flattenModel } from '../../../src/formats/gltf/flatten.ts';
import { buildLods, orderForCache } from '../../../src/formats/gltf/lods.ts';
import { type ModelBake, type PartUnwrap, unwrapOf } from '../../baked-light/bake.ts';
import { fixedPart } from './fixed-part.ts';
import { buildPropMesh, type MeshSource, type PropMesh } from './prop-mesh.ts';
import { compactMesh, VERTEX_WORDS } from './vertices.ts';

/** Adds lightmap UVs and levels of detail, and orders triangles so that the GPU transforms each vertex about once. */
export async function refinePropMesh(source: MeshSource, unwraps: PartUnwrap[] | undefined): Promise<PropMesh> {
  const mesh = await buildPropMesh(source, unwraps, buildLods);
  for (const part of mesh.levels.flatMap(({ parts }) => parts)) {
    // The order of a blended part's triangles shows.
    if (part.material.alphaMode !== 'blend')
      Object.assign(part, compactMesh(part.vertices as Uint32Array, await orderForCache(part.indices)));
    part.vertices = await encode(part.vertices as Uint32Array, VERTEX_WORDS * 4);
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
