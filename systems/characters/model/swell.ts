/**
 * A simplified mesh keeps vertices of the full one, so its flat triangles cut inside every curve: limbs grow thin, and a far
 * crowd dim. Pushing it out along its normals gives that back.
 */
import { vec3 } from 'gl-matrix';
import type { Vertices } from './mesh.ts';

const [edge, otherEdge, turn] = [vec3.create(), vec3.create(), vec3.create()];

/** The mean height over the triangles of the smooth surface that their normals describe. */
export function meanBulge({ position, normal }: Vertices, indices: number[]): number {
  const between = (out: vec3, values: Float32Array, from: number, to: number): vec3 => {
    for (let k = 0; k < 3; k++) out[k] = values[indices[to] * 3 + k] - values[indices[from] * 3 + k];
    return out;
  };
  let [volume, area] = [0, 0];
  for (let at = 0; at < indices.length; at += 3) {
    const size = vec3.length(
      vec3.cross(edge, between(edge, position, at, at + 1), between(otherEdge, position, at, at + 2)),
    );
    area += size;
    // An arc rises over its chord by an eighth of this, and a patch over its triangle by the mean of its three arcs.
    for (let k = 0; k < 3; k++) {
      const [from, to] = [at + k, at + ((k + 1) % 3)];
      volume += (size * vec3.dot(between(edge, position, from, to), between(turn, normal, from, to))) / 24;
    }
  }
  return volume / (area || 1);
}

/** The share of a mesh's corners that have one normal. It would open at the others as it swelled. */
export function smoothShare({ position, normal }: Vertices, indices: number[]): number {
  const normalAt = new Map<string, Float32Array>();
  const creases = new Set<string>();
  for (const vertex of new Set(indices)) {
    const [key, own] = [
      `${position.subarray(vertex * 3, vertex * 3 + 3)}`,
      normal.subarray(vertex * 3, vertex * 3 + 3),
    ];
    if (vec3.dot(own, normalAt.get(key) ?? own) < 0.9) creases.add(key);
    normalAt.set(key, own);
  }
  return 1 - creases.size / (normalAt.size || 1);
}
