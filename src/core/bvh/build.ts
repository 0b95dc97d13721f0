/** Builds the tree that bvh.ts lays out. Splits follow the surface area heuristic over bins (Wald 2007). */
import { type Bvh, CHILD, NODE_WORDS, QUAD } from './bvh.ts';
import { joinQuads } from './quads.ts';

/** Past this depth every split halves its quads, which keeps walks within `STACK_SIZE`. */
const SAH_DEPTH = 48;
/** Boxes are grown by this much, and by a share of their coordinates, to cover a ray's rounding errors. */
const PADDING = 1e-4;
const RELATIVE_PADDING = 2e-7;
const BINS = 16;
const MAX_LEAF = 6;

type Range = [start: number, end: number];

function clearBox(box: Float32Array, at: number): void {
  box[at] = box[at + 1] = box[at + 2] = Infinity;
  box[at + 3] = box[at + 4] = box[at + 5] = -Infinity;
}

function growBox(box: Float32Array, at: number, other: Float32Array, from: number): void {
  if (other[from] < box[at]) box[at] = other[from];
  if (other[from + 1] < box[at + 1]) box[at + 1] = other[from + 1];
  if (other[from + 2] < box[at + 2]) box[at + 2] = other[from + 2];
  if (other[from + 3] > box[at + 3]) box[at + 3] = other[from + 3];
  if (other[from + 4] > box[at + 4]) box[at + 4] = other[from + 4];
  if (other[from + 5] > box[at + 5]) box[at + 5] = other[from + 5];
}

function halfArea(box: Float32Array, at: number): number {
  const x = box[at + 3] - box[at];
  const y = box[at + 4] - box[at + 1];
  const z = box[at + 5] - box[at + 2];
  return x * y + y * z + z * x;
}

class Builder {
  readonly floats: Float32Array;
  readonly ints: Int32Array;
  words = 0;
  /** The quad in each slot. It is sorted along with `bounds`, so that every pass reads memory in sequence. */
  private readonly order: Uint32Array;
  private readonly bins = new Float32Array(BINS * 6);
  private readonly binCounts = new Int32Array(BINS);
  private readonly costAbove = new Float64Array(BINS);
  private readonly sweep = new Float32Array(6);
  private readonly depths = new Float64Array(4);

  constructor(
    private readonly quads: Int32Array,
    private readonly bounds: Float32Array,
  ) {
    const count = bounds.length / 6;
    this.order = new Uint32Array(count).map((_, slot) => slot);
    // Every node but the root has four children.
    this.floats = new Float32Array((Math.ceil(count / 3) + 1) * NODE_WORDS + count * QUAD.words);
    this.ints = new Int32Array(this.floats.buffer);
    this.addNode(0, count, 0);
  }

  /** Adds a node for the slots from `start` to before `end`, and all that is below it. */
  private addNode(start: number, end: number, depth: number): number {
    const { floats } = this;
    const node = this.words;
    this.words += NODE_WORDS;
    floats.fill(Number.NaN, node, this.words);
    const children = this.divide(node, start, end, depth);
    for (const [i, [first, last]] of children.entries()) {
      const child = node + i * CHILD.words;
      for (let k = 0; k < 6; k++)
        floats[child + k] += (k < 3 ? -1 : 1) * (PADDING + RELATIVE_PADDING * Math.abs(floats[child + k]));
      if (last - first <= MAX_LEAF) this.ints[child + CHILD.link] = this.addLeaf(first, last);
    }
    this.writeOrders(node);
    for (const [i, [first, last]] of children.entries())
      if (last - first > MAX_LEAF)
        this.ints[node + i * CHILD.words + CHILD.link] = this.addNode(first, last, depth + 1);
    return node;
  }

  /** Splits the node's dearest child in two until there are four. Writes their boxes, and returns their slots. */
  private divide(node: number, start: number, end: number, depth: number): Range[] {
    const children: Range[] = [];
    const setChild = (i: number, first: number, last: number): void => {
      children[i] = [first, last];
      clearBox(this.floats, node + i * CHILD.words);
      for (let slot = first; slot < last; slot++) growBox(this.floats, node + i * CHILD.words, this.bounds, slot * 6);
    };
    if (end > start) setChild(0, start, end);
    while (children.length < 4) {
      let dearest = -1;
      let most = -1;
      for (let i = 0; i < children.length; i++) {
        const count = children[i][1] - children[i][0];
        // How likely a ray is to enter it, times about how much work it then has.
        const cost = halfArea(this.floats, node + i * CHILD.words) * Math.sqrt(count) || 0;
        if (count === 1 || cost <= most) continue;
        dearest = i;
        most = cost;
      }
      if (dearest < 0) break;
      const [first, last] = children[dearest];
      const middle = (depth < SAH_DEPTH && last - first > 2 && this.split(first, last)) || (first + last) >> 1;
      setChild(dearest, first, middle);
      setChild(children.length, middle, last);
    }
    return children;
  }

  private addLeaf(start: number, end: number): number {
    const link = ~(this.words * 8 + end - start);
    for (let slot = start; slot < end; slot++)
      for (let i = 0; i < QUAD.words; i++) this.ints[this.words++] = this.quads[this.order[slot] * QUAD.words + i];
    return link;
  }

  /** Ranks the children by their centres along the diagonal of each octant. */
  private writeOrders(node: number): void {
    const { floats, ints, depths } = this;
    ints[node + CHILD.orders] = ints[node + CHILD.words + CHILD.orders] = 0;
    for (let octant = 0; octant < 8; octant++) {
      for (let i = 0, child = node; i < 4; i++, child += CHILD.words) {
        let depth = 0;
        for (let axis = 0; axis < 3; axis++)
          depth += (floats[child + axis] + floats[child + axis + 3]) * ((octant >> axis) & 1 ? -1 : 1);
        depths[i] = depth || 0;
      }
      for (let i = 0; i < 4; i++) {
        let farther = 0;
        for (let other = 0; other < 4; other++)
          farther += +(other < i ? depths[other] >= depths[i] : depths[other] > depths[i]);
        ints[node + (octant >> 2) * CHILD.words + CHILD.orders] |= i << ((octant & 3) * 8 + farther * 2);
      }
    }
  }

  /** Sorts the slots about the cheapest plane, and returns the first beyond it, or 0 if no plane parts them. */
  private split(start: number, end: number): number {
    const { bounds, bins, binCounts, costAbove, sweep } = this;
    const count = end - start;
    const binCount = Math.min(BINS, count);
    let bestCost = Infinity;
    let bestAxis = -1;
    let bestPlane = 0;
    for (let axis = 0; axis < 3; axis++) {
      // Centres are kept doubled, as min + max.
      let low = Infinity;
      let high = -Infinity;
      for (let at = start * 6 + axis; at < end * 6; at += 6) {
        const centre = bounds[at] + bounds[at + 3];
        if (centre < low) low = centre;
        if (centre > high) high = centre;
      }
      if (!(high > low)) continue;
      const scale = binCount / (high - low);
      for (let bin = 0; bin < binCount; bin++) {
        clearBox(bins, bin * 6);
        binCounts[bin] = 0;
      }
      for (let at = start * 6; at < end * 6; at += 6) {
        const bin = Math.min(((bounds[at + axis] + bounds[at + axis + 3] - low) * scale) | 0, binCount - 1);
        binCounts[bin]++;
        growBox(bins, bin * 6, bounds, at);
      }
      clearBox(sweep, 0);
      for (let bin = binCount - 1, above = 0; bin > 0; bin--) {
        growBox(sweep, 0, bins, bin * 6);
        above += binCounts[bin];
        costAbove[bin] = above * halfArea(sweep, 0);
      }
      clearBox(sweep, 0);
      for (let bin = 1, below = 0; bin < binCount; bin++) {
        growBox(sweep, 0, bins, (bin - 1) * 6);
        below += binCounts[bin - 1];
        const cost = below * halfArea(sweep, 0) + costAbove[bin];
        if (cost < bestCost) {
          bestCost = cost;
          bestAxis = axis;
          bestPlane = low + bin / scale;
        }
      }
    }
    if (bestAxis < 0) return 0;
    let middle = start;
    for (let slot = start; slot < end; slot++)
      if (bounds[slot * 6 + bestAxis] + bounds[slot * 6 + bestAxis + 3] < bestPlane) this.swap(slot, middle++);
    return middle > start && middle < end ? middle : 0;
  }

  private swap(first: number, second: number): void {
    const { bounds, order } = this;
    const quad = order[first];
    order[first] = order[second];
    order[second] = quad;
    for (let i = 0; i < 6; i++) {
      const value = bounds[first * 6 + i];
      bounds[first * 6 + i] = bounds[second * 6 + i];
      bounds[second * 6 + i] = value;
    }
  }
}

/** Builds the tree. `positions` has three numbers a vertex; without `indices`, every three vertices are a triangle. */
export function buildBvh(positions: ArrayLike<number>, indices?: ArrayLike<number>): Bvh {
  const { quads, bounds } = joinQuads(positions, indices);
  const builder = new Builder(quads, bounds);
  const { buffer } = builder.ints.slice(0, builder.words);
  return { floats: new Float32Array(buffer), ints: new Int32Array(buffer), bytes: new DataView(buffer) };
}
