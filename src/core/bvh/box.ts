import type { ReadonlyVec3 } from 'gl-matrix';
import { type Bvh, CHILD, NODE_WORDS, QUAD, STACK_SIZE } from './bvh.ts';

/** The triangle's corners are the nine numbers of `corners` from `at`, in any order. It must not start a box query. */
export type TriangleVisitor = (corners: Float32Array, at: number, triangle: number) => void;

const stack = new Int32Array(STACK_SIZE);

/** Visits, once each, every triangle that touches the box, and a few near it. Allocates nothing. */
export function visitBox({ floats, ints }: Bvh, min: ReadonlyVec3, max: ReadonlyVec3, visit: TriangleVisitor): void {
  let depth = 0;
  stack[depth++] = 0;
  while (depth > 0) {
    for (let child = stack[--depth], end = child + NODE_WORDS; child < end; child += CHILD.words) {
      let touches = true;
      for (let axis = 0; axis < 3; axis++)
        touches &&= floats[child + axis] <= max[axis] && floats[child + axis + 3] >= min[axis];
      if (!touches) continue;
      const link = ints[child + CHILD.link];
      if (link >= 0) stack[depth++] = link;
      else
        for (let half = 0; half < (~link & 7) * 2; half++) {
          const quad = (~link >> 3) + (half >> 1) * QUAD.words;
          const name = ints[quad + QUAD.names + (half & 1)];
          if (name >= 0) visit(floats, quad + (half & 1) * 3, name >> 2);
        }
    }
  }
}
