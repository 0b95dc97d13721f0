import type { vec3 } from 'gl-matrix';
import { decoded } from '../../src/formats/encoded.ts';
import { clamp } from '../../src/math/scalar.ts';
import type { Quality } from '../../src/render/quality.ts';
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
  /** It takes over where so many metres are a pixel. */
  error: number;
}

export interface ImpostorQuality {
  /** Along each side of an impostor. An even number puts no frame on the pole. */
  frames: number;
  /** Scales a frame's texels. */
  resolution: number;
  /** Pixels that a texel covers as it takes over, before the quality's `detail` brings that nearer. */
  magnification: number;
}

/** Until a texel is so many pixels, an impostor is hard to tell from its mesh. */
const SHARP_ENOUGH = 1.4;

export const impostorQuality = ({ name, detail }: Quality): ImpostorQuality => ({
  frames: name === 'low' ? 6 : 8,
  resolution: name === 'low' ? 0.5 : 1,
  magnification: Math.max(SHARP_ENOUGH * detail, 1),
});

const [SMALLEST_FRAME, LARGEST_FRAME] = [32, 128];
/** At 1080p, it makes models of all sizes change at about 80 m. */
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

/** Undefined for a model with nothing to draw. */
export function planImpostor(mesh: PropMesh, { resolution, magnification }: ImpostorQuality): ImpostorPlan | undefined {
  const diameter = reachOf(mesh.levels[0], mesh.centre) * 2;
  if (diameter === 0) return undefined;
  const wanted = 2 ** Math.round(Math.log2(diameter * TEXELS_PER_METRE));
  const size = clamp(wanted, SMALLEST_FRAME, LARGEST_FRAME) * resolution;
  const error = (diameter * PADDING) / size / magnification;
  const level = mesh.levels.findLast(
    (each) =>
      each.parts.length > 0 && Math.max(each.error, each.distance / USUAL_PIXELS_PER_METRE) < error * resolution,
  ) as LodLevel;
  return { mesh, level, radius: reachOf(level, mesh.centre) * PADDING, size, error };
}
