/** Species that are a user's alpha-tested model in place of blades. This file loads only for a level that has one. */

import type { App } from '../../src/engine/app.ts';
import { flattenModel } from '../../src/formats/gltf/flatten.ts';
import type { Material } from '../../src/formats/gltf/model.ts';
import { createBuffer, createVertexArray, drawIndexed } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { boundsOf } from '../../src/math/bounds.ts';
import { createMaterials, type MeshKind } from '../materials/materials.ts';
import { AS_IN_FILE, resolveMaterial, type SurfaceMaterial } from '../materials/resolve.ts';
import { useDrawState } from '../materials/state.ts';
import { picturesIn, useTextureLibrary } from '../materials/textures/library.ts';
import { useTextures } from '../materials/textures/upload.ts';
import { usesOf } from '../materials/textures/uses.ts';
import { modelAsset } from '../models/models.ts';
import { PATCH_PEAK, PLANT_DEFINES, type PlantBatch } from './plant-batch.ts';
import type { Species } from './species.ts';
import { TILE_SIZE } from './tile.ts';
import vertex from './tuft.vert';

/** Makes one batch for each part of a species's model, scaled to its `height`. */
export type CreateTufts = (gpu: Gpu, species: Species) => PlantBatch[];

const TUFT_MESH: MeshKind = { vertex, defines: { ...PLANT_DEFINES, VERTEX_SURFACE: true }, presentsUnlit: true };

/** Tufts are matt, two-sided and never sorted, and have no normals of their own to bump. */
function tuftMaterial(source: Material, pictures: string[]): SurfaceMaterial {
  const plain: Material = {
    ...source,
    alphaMode: source.alphaMode === 'OPAQUE' ? 'OPAQUE' : 'MASK',
    normalTexture: undefined,
    metallicRoughnessTexture: undefined,
  };
  const { material } = resolveMaterial(plain, AS_IN_FILE, {}, pictures);
  return { ...material, doubleSided: true, flipBackNormals: false, specular: 0, translucency: 1 };
}

export async function loadTuft(app: App, file: string): Promise<CreateTufts> {
  const model = await app.assets.get(modelAsset, file).loaded;
  const parts = flattenModel(model);
  const pictures = picturesIn(file, model.images);
  const surfaces = parts.map(({ material }) => tuftMaterial(model.materials[material], pictures.names));
  const [library, uses] = [useTextureLibrary(app), surfaces.flatMap(usesOf)];
  await library.add(uses, pictures);
  await library.decoded(uses);
  const { min, max } = boundsOf(parts);
  const height = Math.max(max[1], (max[0] - min[0]) / 2, (max[2] - min[2]) / 2, 1e-6);

  return (gpu, species) => {
    const { gl } = gpu;
    const { tuft } = species;
    if (!tuft) return [];
    const [state, textures] = [useDrawState(gpu), useTextures(gpu, app)];
    const materials = createMaterials(gpu, textures, TUFT_MESH);
    const shape = Float32Array.of(species.height / height, height, species.bend, species.patchiness);

    return parts.map(({ positions, uv0, uv1, uv2, colors, indices, material }, part): PlantBatch => {
      const [pass] = materials.forColor(surfaces[part]);
      const { program } = pass;
      const color = Float32Array.from(model.materials[material].baseColor);
      const vertices = positions.length / 3;
      const uvSets = [uv0, uv1, uv2].map((uvs) => uvs ?? new Float32Array(vertices * 2));
      const attributes = [positions, ...uvSets, colors ?? new Float32Array(vertices * 4).fill(1)];
      const vertexArray = createVertexArray(gpu);
      createBuffer(gpu, gl.ELEMENT_ARRAY_BUFFER, indices);
      for (const [index, values] of attributes.entries()) {
        createBuffer(gpu, gl.ARRAY_BUFFER, values);
        gl.enableVertexAttribArray(index + 1);
        gl.vertexAttribPointer(index + 1, values.length / vertices, gl.FLOAT, false, 0, 0);
      }
      return {
        program,
        perTile: Math.ceil(tuft.perSquareMetre * TILE_SIZE ** 2 * PATCH_PEAK),
        fullRange: tuft.radius / 2,
        radius: Math.min(tuft.radius, app.level.grass.radius),
        seed: app.level.grass.species.indexOf(species) + 1,
        prepare: textures.update,
        begin() {
          state.apply(pass);
          state.end();
          program.set('u_shape', shape);
          program.set('u_color', color);
          gl.bindVertexArray(vertexArray);
        },
        draw(plants, squares) {
          program.set('u_drawnPerSquare', plants);
          gl.vertexAttribDivisor(0, plants);
          drawIndexed(gpu, indices.length, gl.UNSIGNED_INT, 0, plants * squares);
        },
      };
    });
  };
}
