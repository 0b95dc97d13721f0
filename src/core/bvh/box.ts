import type { ReadonlyVec3 } from 'gl-matrix';
import { type Bvh, CHILD_WORDS, COUNT, LINK, NODE_WORDS, STACK_SIZE } from './build.ts';

/** The triangle's corners are the nine numbers of `corners` from `at`. It must not start another box query. */
export type TriangleVisitor = (corners: Float32Array, at: number, triangle: number) => void;

const stack = new Int32Array(STACK_SIZE);

/** Visits, once each, every triangle that touches the box, and a few near it. Allocates nothing. */
export function visitBox(bvh: Bvh, min: ReadonlyVec3, max: ReadonlyVec3, visit: TriangleVisitor): void {
  const { boxes, links, corners, triangles } = bvh;
  if (triangles.length === 0) return;
  let depth = 0;
  stack[depth++] = 0;
  while (depth > 0) {
    for (let child = stack[--depth], end = child + NODE_WORDS; child < end; child += CHILD_WORDS) {
      let touches = true;
      for (let axis = 0; axis < 3; axis++)
        touches &&= boxes[child + axis] <= max[axis] && boxes[child + axis + 3] >= min[axis];
      if (!touches) continue;
      const link = links[child + LINK];
      const count = links[child + COUNT];
      if (count === 0) stack[depth++] = link;
      for (let slot = link; slot < link + count; slot++) visit(corners, slot * 9, triangles[slot]);
    }
  }
}
