import type { ReadonlyVec3 } from 'gl-matrix';
import { type Bvh, CHILD_WORDS, COUNT, LINK, MAX_DEPTH } from './build.ts';

/** The triangle's corners are the nine numbers of `corners` from `at`. It must not start another box query. */
export type TriangleVisitor = (corners: Float32Array, at: number, triangle: number) => void;

const stack = new Int32Array(MAX_DEPTH + 2);

/** Visits, once each, every triangle that touches the box, and a few near it. Allocates nothing. */
export function visitBox(bvh: Bvh, min: ReadonlyVec3, max: ReadonlyVec3, visit: TriangleVisitor): void {
  const { boxes, links, corners, triangles } = bvh;
  if (triangles.length === 0) return;
  let depth = 0;
  stack[depth++] = CHILD_WORDS;
  stack[depth++] = 0;
  while (depth > 0) {
    const child = stack[--depth];
    let touches = true;
    for (let axis = 0; axis < 3; axis++)
      touches &&= boxes[child + axis] <= max[axis] && boxes[child + axis + 3] >= min[axis];
    if (!touches) continue;
    const link = links[child + LINK];
    const count = links[child + COUNT];
    for (let slot = link; slot < link + count; slot++) visit(corners, slot * 9, triangles[slot]);
    if (count === 0) {
      stack[depth++] = link + CHILD_WORDS;
      stack[depth++] = link;
    }
  }
}
