import type { vec3 } from 'gl-matrix';
import { decoded } from '../../src/formats/encoded.ts';
import { clamp } from '../../src/math/scalar.ts';
import type { LodLevel, PropMesh } from '../props/model/prop-mesh.ts';
import { VERTEX_WORDS } from '../props/model/vertices.ts';

/** What is decided about a model's impostor before it is drawn. */
export interface ImpostorPlan {
  mesh: PropMesh;
  /** The level that it takes over from, and so should look like. */
  level: LodLevel;
  /** Of the sphere that a frame spans, about the mesh's centre. */
  radius: number;
  /** Texels along a frame: a power of two. */
  size: number;
  /** Metres along a texel. It takes over where that is a pixel. */
  texel: number;
}

const [SMALLEST_FRAME, LARGEST_FRAME] = [32, 128];
/** At 1080p, it makes models of all sizes change at about 100 m. */
const TEXELS_PER_METRE = 10;
/** A view of 60° at 1080p, at a metre from the eye. */
export const USUAL_PIXELS_PER_METRE = 935;
/** Leaves room for filtering. */
const PADDING = 1.04;

function reachOf({ parts }: LodLevel, centre: vec3): number {
  let squared = 0;
  for (const { vertices } of parts) {
    const p = new Float32Array(decoded(vertices).buffer);
    for (let at = 0; at < p.length; at += VERTEX_WORDS)
      squared = Math.max(
        squared,
        (p[at] - centre[0]) ** 2 + (p[at + 1] - centre[1]) ** 2 + (p[at + 2] - centre[2]) ** 2,
      );
  }
  return Math.sqrt(squared);
}

/** Undefined for a model with nothing to draw. `resolution` scales its frames. */
export function planImpostor(mesh: PropMesh, resolution: number): ImpostorPlan | undefined {
  const diameter = reachOf(mesh.levels[0], mesh.centre) * 2;
  if (diameter === 0) return undefined;
  const wanted = 2 ** Math.round(Math.log2(diameter * TEXELS_PER_METRE));
  const size = clamp(wanted, SMALLEST_FRAME, LARGEST_FRAME) * resolution;
  const texel = (diameter * PADDING) / size;
  const level = mesh.levels.findLast(
    ({ parts, error, distance }) =>
      parts.length > 0 && Math.max(error, distance / USUAL_PIXELS_PER_METRE) < texel * resolution,
  ) as LodLevel;
  return { mesh, level, radius: reachOf(level, mesh.centre) * PADDING, size, texel };
}
