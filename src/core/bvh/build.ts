/**
 * A bounding volume hierarchy over triangles, shared by the baker, picking and collision.
 *
 * It is plain typed arrays, so it crosses to a worker as it is. Splits follow the surface area heuristic over bins
 * (Wald 2007). A node is four children, one after another, each of eight words:
 *
 *   word  0 1 2   3 4 5   6      7
 *         min     max     link   count
 *
 * With a count of 0, the link is the first word of the child's node. Otherwise the child is a leaf of `count`
 * triangles, from slot `link` on. A missing child's box is NaN, which nothing meets. Word 0 is the root.
 */

export interface Bvh {
  readonly boxes: Float32Array;
  /** The same memory as `boxes`, read as integers. */
  readonly links: Int32Array;
  /** Nine numbers a slot: the triangle's three corners. */
  readonly corners: Float32Array;
  /** Each slot's triangle, numbered as it was given. */
  readonly triangles: Uint32Array;
}

export const CHILD_WORDS = 8;
export const NODE_WORDS = 4 * CHILD_WORDS;
export const LINK = 6;
export const COUNT = 7;
/** Children that a walk can have waiting: three a level. Past `SAH_DEPTH`, every split halves its triangles. */
export const STACK_SIZE = 256;

const SAH_DEPTH = 48;
/** Boxes are grown by this much, and by a share of their coordinates, to cover a ray's rounding errors. */
const PADDING = 1e-4;
const RELATIVE_PADDING = 2e-7;
const BINS = 12;
const MAX_LEAF = 4;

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
  readonly boxes: Float32Array;
  readonly links: Int32Array;
  words = 0;
  private readonly bins = new Float32Array(BINS * 6);
  private readonly binCounts = new Int32Array(BINS);
  private readonly costAbove = new Float64Array(BINS);
  private readonly sweep = new Float32Array(6);

  /** `bounds` (six numbers a slot) and `order` are sorted together, so that every pass reads memory in sequence. */
  constructor(
    private readonly bounds: Float32Array,
    private readonly order: Uint32Array,
  ) {
    // A node with no nodes below it has five triangles or more, and any other has four children.
    this.boxes = new Float32Array((Math.ceil(order.length / 3) + 1) * NODE_WORDS);
    this.links = new Int32Array(this.boxes.buffer);
  }

  /** Adds a node for the slots from `start` to before `end`. Its largest child is split in two until there are four. */
  addNode(start: number, end: number, depth: number): number {
    const { boxes, links } = this;
    const node = this.words;
    this.words += NODE_WORDS;
    boxes.fill(Number.NaN, node, this.words);
    this.setChild(node, start, end);
    let free = node + CHILD_WORDS;
    for (; free < node + NODE_WORDS; free += CHILD_WORDS) {
      let largest = -1;
      for (let child = node; child < free; child += CHILD_WORDS)
        if (links[child + COUNT] > MAX_LEAF && (largest < 0 || halfArea(boxes, child) > halfArea(boxes, largest)))
          largest = child;
      if (largest < 0) break;
      const first = links[largest + LINK];
      const last = first + links[largest + COUNT];
      const middle = (depth < SAH_DEPTH && this.split(first, last)) || (first + last) >> 1;
      this.setChild(largest, first, middle);
      this.setChild(free, middle, last);
    }
    for (let child = node; child < free; child += CHILD_WORDS) {
      for (let i = 0; i < 6; i++)
        boxes[child + i] += (i < 3 ? -1 : 1) * (PADDING + RELATIVE_PADDING * Math.abs(boxes[child + i]));
      if (links[child + COUNT] <= MAX_LEAF) continue;
      links[child + LINK] = this.addNode(links[child + LINK], links[child + LINK] + links[child + COUNT], depth + 1);
      links[child + COUNT] = 0;
    }
    return node;
  }

  private setChild(child: number, start: number, end: number): void {
    clearBox(this.boxes, child);
    for (let slot = start; slot < end; slot++) growBox(this.boxes, child, this.bounds, slot * 6);
    this.links[child + LINK] = start;
    this.links[child + COUNT] = end - start;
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
    const triangle = order[first];
    order[first] = order[second];
    order[second] = triangle;
    for (let i = 0; i < 6; i++) {
      const value = bounds[first * 6 + i];
      bounds[first * 6 + i] = bounds[second * 6 + i];
      bounds[second * 6 + i] = value;
    }
  }
}

/** Builds the tree. `positions` has three numbers a vertex; without `indices`, every three vertices are a triangle. */
export function buildBvh(positions: ArrayLike<number>, indices?: ArrayLike<number>): Bvh {
  const count = Math.floor(indices ? indices.length / 3 : positions.length / 9);
  const coordinate = (corner: number, axis: number): number =>
    positions[(indices ? indices[corner] : corner) * 3 + axis];

  const bounds = new Float32Array(count * 6);
  const triangles = new Uint32Array(count);
  for (let triangle = 0; triangle < count; triangle++) {
    triangles[triangle] = triangle;
    for (let axis = 0; axis < 3; axis++) {
      const a = coordinate(triangle * 3, axis);
      const b = coordinate(triangle * 3 + 1, axis);
      const c = coordinate(triangle * 3 + 2, axis);
      bounds[triangle * 6 + axis] = Math.min(a, b, c);
      bounds[triangle * 6 + axis + 3] = Math.max(a, b, c);
    }
  }
  const builder = new Builder(bounds, triangles);
  if (count > 0) builder.addNode(0, count, 0);

  const corners = new Float32Array(count * 9);
  for (let slot = 0, at = 0; slot < count; slot++)
    for (let corner = triangles[slot] * 3, last = corner + 3; corner < last; corner++)
      for (let axis = 0; axis < 3; axis++) corners[at++] = coordinate(corner, axis);
  const boxes = builder.boxes.slice(0, builder.words);
  return { boxes, links: new Int32Array(boxes.buffer), corners, triangles };
}
