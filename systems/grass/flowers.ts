import { vec3 } from 'gl-matrix';
import { createBuffer, createVertexArray, drawIndexed } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { linearColor } from '../../src/math/color.ts';
import fragment from './flower.frag';
import vertex from './flower.vert';
import { createPlantProgram, PATCH_PEAK, type PlantBatch, plantsPerTile, repeatIndices } from './plant-batch.ts';
import type { Grass, Species } from './species.ts';

/** The stem, then the head. */
const PATTERN = [0, 1, 2, 3, 4, 5, 5, 4, 6];
const FULL_RANGE = 22;
const MAX_RANGE = 90;

export function createFlowers(
  gpu: Gpu,
  grass: Grass,
  species: Species,
  flower: NonNullable<Species['flower']>,
): PlantBatch {
  const { gl } = gpu;
  const perTile = Math.ceil(plantsPerTile(grass, [species]) * PATCH_PEAK);
  const program = createPlantProgram(gpu, { vertex, fragment });
  const shape = Float32Array.of(species.height, flower.size, species.bend, species.patchiness);
  const stem = vec3.lerp(vec3.create(), linearColor(species.rootColor), linearColor(species.tipColor), 0.35);
  const petals = Float32Array.from(linearColor(flower.color));
  const vertexArray = createVertexArray(gpu);
  createBuffer(gpu, gl.ELEMENT_ARRAY_BUFFER, repeatIndices(PATTERN, perTile));
  return {
    program,
    perTile,
    fullRange: FULL_RANGE,
    radius: Math.min(grass.radius, MAX_RANGE),
    seed: grass.species.indexOf(species) + 1,
    begin() {
      gl.enable(gl.SAMPLE_ALPHA_TO_COVERAGE);
      program.set('u_shape', shape);
      program.set('u_stemColor', stem);
      program.set('u_petalColor', petals);
      gl.bindVertexArray(vertexArray);
    },
    draw: (plants, squares) => drawIndexed(gpu, plants * PATTERN.length, gl.UNSIGNED_INT, 0, squares),
  };
}
