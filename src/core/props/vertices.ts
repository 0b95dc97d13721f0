/** The one vertex layout of all props, which lets any of them share a buffer and a draw. prop.vert reads it. */
import type { VertexPaint } from '../material/resolve.ts';
import { clamp } from '../math.ts';
import type { Geometry } from '../model/model.ts';
import { gather } from '../model/vertices.ts';

/** Numbers a vertex, in the order of their attribute locations. Integers stand for 0 to 1, or -1 to 1. */
export const ATTRIBUTE_SIZES = { position: 4, normal: 4, color: 4, lightmap: 2, uv0: 2, uv1: 2, tangent: 4 } as const;
export type AttributeName = keyof typeof ATTRIBUTE_SIZES;

export interface PackedVertices {
  /** W is the metres that it sways. */
  position: Float32Array;
  /** W is the metres that it flutters, over MAX_FLUTTER. */
  normal: Int16Array;
  /** The vertex's colour times the material's. */
  color: Uint16Array;
  /** -1 where there is no lightmap. */
  lightmap: Int16Array;
  uv0?: Float32Array;
  uv1?: Float32Array;
  tangent?: Int16Array;
}

export interface PackedMesh {
  indices: Uint32Array;
  vertices: PackedVertices;
}

export interface PropGeometry extends Geometry {
  lightmapUvs?: Float32Array;
}

export const MAX_FLUTTER = 2;
const SIGNED_ONE = 0x7fff;
const UNSIGNED_ONE = 0xffff;

function flutterShare({ uv0, colors }: Geometry, { flutter }: VertexPaint, vertex: number): number {
  if (!flutter) return 0;
  let along = 1;
  if (flutter.along === 'vertexAlpha') along = colors?.[vertex * 4 + 3] ?? 1;
  else if (flutter.along !== 'everywhere') along = uv0?.[vertex * 2 + (flutter.along === 'u' ? 0 : 1)] ?? 0;
  return (clamp(along, 0, 1) * flutter.metres) / MAX_FLUTTER;
}

function signed(values: Float32Array): Int16Array {
  return new Int16Array(values.length).map((_, i) => Math.round(values[i] * SIGNED_ONE));
}

/** A vertex at height `top` sways by `sway` metres, and those below it less, as a bent beam does. */
export function packVertices(geometry: PropGeometry, paint: VertexPaint, sway: number, top: number): PackedVertices {
  const { positions, normals, colors, lightmapUvs, uv0, uv1, tangents } = geometry;
  const count = positions.length / 3;
  const position = new Float32Array(count * 4);
  const normal = new Int16Array(count * 4);
  const color = new Uint16Array(count * 4);
  for (let i = 0; i < count; i++) {
    for (let k = 0; k < 3; k++) {
      position[i * 4 + k] = positions[i * 3 + k];
      normal[i * 4 + k] = Math.round(clamp(normals[i * 3 + k], -1, 1) * SIGNED_ONE);
    }
    position[i * 4 + 3] = top > 0 ? sway * Math.max(positions[i * 3 + 1] / top, 0) ** 2 : 0;
    normal[i * 4 + 3] = flutterShare(geometry, paint, i) * SIGNED_ONE;
    for (let k = 0; k < 4; k++) {
      const own = colors && (k < 3 || paint.vertexAlpha) ? colors[i * 4 + k] : 1;
      color[i * 4 + k] = Math.round(clamp(own * paint.color[k], 0, 1) * UNSIGNED_ONE);
    }
  }
  const lightmap = lightmapUvs ? signed(lightmapUvs) : new Int16Array(count * 2).fill(-SIGNED_ONE);
  return { position, normal, color, lightmap, uv0, uv1, tangent: tangents && signed(tangents) };
}

/** The triangles `indices` with only the vertices that they use, in the order of first use. */
export function compactMesh(all: PackedVertices, indices: Uint32Array): PackedMesh {
  const newIndex = new Int32Array(all.position.length / 4).fill(-1);
  const used: number[] = [];
  for (const index of indices) if (newIndex[index] < 0) newIndex[index] = used.push(index) - 1;
  const vertices = Object.entries(ATTRIBUTE_SIZES).map(([name, size]) => {
    const values = all[name as AttributeName];
    return [name, values && gather(values as Float32Array, size, used)];
  });
  return { indices: indices.map((index) => newIndex[index]), vertices: Object.fromEntries(vertices) };
}

/** Splits vertices along the edges of lightmap charts. */
export function withLightmap(
  geometry: Geometry,
  { remap, indices, uvs }: { remap: Uint32Array; indices: Uint32Array; uvs: Float32Array },
): PropGeometry {
  const { positions, normals, tangents, uv0, uv1, colors, material } = geometry;
  return {
    indices,
    material,
    lightmapUvs: uvs,
    positions: gather(positions, 3, remap),
    normals: gather(normals, 3, remap),
    tangents: tangents && gather(tangents, 4, remap),
    uv0: uv0 && gather(uv0, 2, remap),
    uv1: uv1 && gather(uv1, 2, remap),
    colors: colors && gather(colors, 4, remap),
  };
}
