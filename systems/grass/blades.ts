import { createBuffer, createVertexArray, drawIndexed } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { linearColor } from '../../src/math/color.ts';
import fragment from './blade.frag';
import vertex from './blade.vert';
import { createPlantProgram, type PlantBatch, plantsPerTile, repeatIndices } from './plant-batch.ts';
import { RING_EDGES } from './rings.ts';
import { type Grass, isBlade } from './species.ts';

/** Metres to which every blade is drawn. */
export const BLADE_RANGE = 7.2;
/** A blade that stands in for n is n to this power as wide. The terrain's canopy makes up the rest of the cover. */
export const WIDENING = 0.5;
/** Metres beyond which a blade has two segments, and one. */
const [TWO_SEGMENTS, ONE_SEGMENT] = [6.5, 11.1];

function strip(segments: number): number[] {
  return Array.from({ length: segments * 2 - 1 }, (_, first) => [first, first + 1, first + 2]).flat();
}

/** `exhaustive` draws the hidden feet of blades too. */
export function createBlades(gpu: Gpu, grass: Grass, exhaustive: boolean): PlantBatch {
  const { gl } = gpu;
  const species = grass.species.filter(isBlade);
  const perTile = Math.ceil(plantsPerTile(grass, species));
  const defines = { SPECIES: species.length, WIDENING, EXHAUSTIVE: exhaustive };
  const program = createPlantProgram(gpu, { vertex, fragment, defines });
  const shapes = Float32Array.from(
    species.flatMap(({ height, width, bend, patchiness }) => [height, width, bend, patchiness]),
  );
  const rootColors = Float32Array.from(species.flatMap(({ rootColor, share }) => [...linearColor(rootColor), share]));
  const tipColors = Float32Array.from(species.flatMap(({ tipColor }) => linearColor(tipColor)));
  const segmentRanges = new Float32Array(2);

  const vertexArray = createVertexArray(gpu);
  const [fine, medium, coarse] = [4, 2, 1].map((segments) => ({
    segments,
    indices: strip(segments).length,
    buffer: createBuffer(gpu, gl.ELEMENT_ARRAY_BUFFER, repeatIndices(strip(segments), perTile)),
  }));

  return {
    program,
    perTile,
    fullRange: BLADE_RANGE,
    radius: grass.radius,
    seed: 0,
    begin(detail) {
      segmentRanges[0] = TWO_SEGMENTS * detail;
      segmentRanges[1] = ONE_SEGMENT * detail;
      program.set('u_segmentRanges', segmentRanges);
      program.set('u_shapes', shapes);
      program.set('u_rootColors', rootColors);
      program.set('u_tipColors', tipColors);
      gl.bindVertexArray(vertexArray);
    },
    draw(plants, squares, ring) {
      const mesh = RING_EDGES[ring] < segmentRanges[0] ? fine : RING_EDGES[ring] < segmentRanges[1] ? medium : coarse;
      program.set('u_segments', mesh.segments);
      gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, mesh.buffer);
      drawIndexed(gpu, plants * mesh.indices, gl.UNSIGNED_INT, 0, squares);
    },
  };
}
