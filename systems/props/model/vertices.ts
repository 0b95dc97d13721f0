/**
 * The one vertex layout of all props, which lets any of them share a buffer and a draw. vertex.glsl unpacks it.
 * Small triangles are drawn as fast as their attributes are fetched, whatever those hold, so a vertex is only three, of
 * four words each. A solid shadow reads the first, and a tree the first two.
 *
 *   position x           y           z                  level 16, sway 8, flutter 8
 *   color    u           v           colour 4 × 8       normal 3 × 10
 *   extra    second u    second v    lightmap 2 × 16    tangent 3 × 10, mirrored 1
 *
 * Sway, flutter, red, green and blue are square roots, to keep their small values. The colour is the vertex's times the
 * material's. The lightmap's U is -1 where there is none.
 */

import type { Geometry } from '../../../src/formats/gltf/model.ts';
import { gather } from '../../../src/formats/gltf/vertices.ts';
import { laterUvWords, packColor, packDirection, rootByte } from '../../../src/formats/vertex-packing.ts';
import { clamp } from '../../../src/math/scalar.ts';
import type { VertexMaterial } from '../../materials/resolve.ts';

export const VERTEX_ATTRIBUTES = 3;
export const VERTEX_WORDS = VERTEX_ATTRIBUTES * 4;
/** The word whose low half is left for the number of the vertex's level, and how many it can tell apart. */
export const [LEVEL_WORD, MAX_LEVELS] = [3, 2 ** 16];

export interface PackedMesh<Vertices = Uint32Array> {
  indices: Uint32Array;
  vertices: Vertices;
}

export interface PropGeometry extends Geometry {
  lightmapUvs?: Float32Array;
}

/** Metres. */
export const [MAX_SWAY, MAX_FLUTTER] = [5, 2];
const NO_LIGHTMAP = 0x8001;

function flutterShare({ uv0, colors }: Geometry, { flutter }: VertexMaterial, vertex: number): number {
  if (!flutter) return 0;
  let along = 1;
  if (flutter.along === 'vertexAlpha') along = colors?.[vertex * 4 + 3] ?? 1;
  else if (flutter.along !== 'everywhere') along = uv0?.[vertex * 2 + (flutter.along === 'u' ? 0 : 1)] ?? 0;
  return (clamp(along, 0, 1) * flutter.metres) / MAX_FLUTTER;
}

function colorOf({ colors }: Geometry, { color, vertexAlpha }: VertexMaterial, vertex: number): number {
  return packColor((k) => color[k] * (colors && (k < 3 || vertexAlpha) ? colors[vertex * 4 + k] : 1));
}

/** A vertex at height `top` sways by `sway` metres, and those below it less, as a bent beam does. */
export function packVertices(
  geometry: PropGeometry,
  vertexMaterial: VertexMaterial,
  sway: number,
  top: number,
): Uint32Array {
  const { positions, normals, lightmapUvs, uv0, tangents } = geometry;
  const uv1 = laterUvWords(geometry, vertexMaterial.hasThirdUvSet);
  const words = new Uint32Array((positions.length / 3) * VERTEX_WORDS);
  const floats = new Float32Array(words.buffer);
  for (let i = 0, at = 0; at < words.length; i++, at += VERTEX_WORDS) {
    for (let k = 0; k < 3; k++) floats[at + k] = positions[i * 3 + k];
    const swayed = top > 0 ? sway * Math.max(positions[i * 3 + 1] / top, 0) ** 2 : 0;
    words[at + 3] = (rootByte(swayed / MAX_SWAY) << 16) | (rootByte(flutterShare(geometry, vertexMaterial, i)) << 24);
    words[at + 6] = colorOf(geometry, vertexMaterial, i);
    words[at + 7] = packDirection(normals, i * 3);
    for (let k = 0; k < 2; k++) {
      floats[at + 4 + k] = uv0 ? uv0[i * 2 + k] : 0;
      floats[at + 8 + k] = uv1 ? uv1[i * 2 + k] : 0;
      words[at + 10] |= (lightmapUvs ? Math.round(lightmapUvs[i * 2 + k] * 0x7fff) & 0xffff : NO_LIGHTMAP) << (k * 16);
    }
    if (tangents) words[at + 11] = packDirection(tangents, i * 4, tangents[i * 4 + 3] < 0);
  }
  return words;
}

/** The triangles `indices` with only the vertices that they use, in the order of first use. */
export function compactMesh(all: Uint32Array, indices: Uint32Array): PackedMesh {
  const newIndex = new Int32Array(all.length / VERTEX_WORDS).fill(-1);
  const used: number[] = [];
  const renumbered = new Uint32Array(indices.length);
  for (let i = 0; i < indices.length; i++) {
    if (newIndex[indices[i]] < 0) newIndex[indices[i]] = used.push(indices[i]) - 1;
    renumbered[i] = newIndex[indices[i]];
  }
  return { indices: renumbered, vertices: gather(all, VERTEX_WORDS, used) };
}

/** Splits vertices along the edges of lightmap charts. */
export function withLightmap(
  geometry: Geometry,
  { remap, indices, uvs }: { remap: Uint32Array; indices: Uint32Array; uvs: Float32Array },
): PropGeometry {
  const { positions, normals, tangents, uv0, uv1, uv2, colors, material } = geometry;
  return {
    indices,
    material,
    lightmapUvs: uvs,
    positions: gather(positions, 3, remap),
    normals: gather(normals, 3, remap),
    tangents: tangents && gather(tangents, 4, remap),
    uv0: uv0 && gather(uv0, 2, remap),
    uv1: uv1 && gather(uv1, 2, remap),
    uv2: uv2 && gather(uv2, 2, remap),
    colors: colors && gather(colors, 4, remap),
  };
}
