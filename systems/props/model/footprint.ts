import type { Quad } from '../../../src/formats/gltf/model.ts';
import { type Bounds, boundsOf } from '../../../src/math/bounds.ts';
import type { PropMesh } from './prop-mesh.ts';

/** Metres above its origin, or above its lowest point if that is higher, within which a prop stands on the ground. */
const FOOT_HEIGHT = 0.4;

/** The least X and Z, then the greatest, of what touches the ground: walls but not eaves, a trunk but not its crown. */
export function footprintOfParts(parts: { positions: Float32Array }[], bounds = boundsOf(parts)): Quad | undefined {
  const highest = Math.max(bounds.min[1], 0) + FOOT_HEIGHT;
  const rect: Quad = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { positions } of parts) {
    for (let at = 0; at < positions.length; at += 3) {
      if (positions[at + 1] > highest) continue;
      for (let axis = 0; axis < 2; axis++) {
        rect[axis] = Math.min(rect[axis], positions[at + axis * 2]);
        rect[axis + 2] = Math.max(rect[axis + 2], positions[at + axis * 2]);
      }
    }
  }
  return rect[0] <= rect[2] ? rect : undefined;
}

/** As wide as its footprint, and as tall as the prop. What is below its origin is buried, unless that is its middle. */
export function standingBoxOf({ footprint: rect, bounds: { min, max } }: PropMesh): Bounds | undefined {
  const isCentred = Math.abs(min[1] + max[1]) < max[1] * 0.1;
  return rect && { min: [rect[0], isCentred ? min[1] : Math.max(min[1], 0), rect[1]], max: [rect[2], max[1], rect[3]] };
}
