import type { Triple } from './scalar.ts';

export interface Bounds {
  min: Triple;
  max: Triple;
}

export function boundsOf(parts: { positions: Float32Array }[]): Bounds {
  const bounds: Bounds = { min: [Infinity, Infinity, Infinity], max: [-Infinity, -Infinity, -Infinity] };
  for (const { positions } of parts) {
    for (let i = 0; i < positions.length; i++) {
      bounds.min[i % 3] = Math.min(bounds.min[i % 3], positions[i]);
      bounds.max[i % 3] = Math.max(bounds.max[i % 3], positions[i]);
    }
  }
  return bounds;
}

/** Grows a box to hold the sphere whose x, y, z and radius start at `at`. */
export function includeSphere({ min, max }: Bounds, spheres: Float32Array, at: number): void {
  for (let k = 0; k < 3; k++) {
    min[k] = Math.min(min[k], spheres[at + k] - spheres[at + 3]);
    max[k] = Math.max(max[k], spheres[at + k] + spheres[at + 3]);
  }
}
