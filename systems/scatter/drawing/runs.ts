import { withRoom } from '../../../src/util/grow.ts';

/** Bands of distance, by its square root: the last starts at 7 km. */
const [BANDS, BANDS_PER_ROOT] = [512, 6];
const starts = new Uint32Array(BANDS + 1);
let sorted = new Float32Array(0);

/** What scatter.vert takes for each instance. */
export class Runs {
  count = 0;
  private values = new Float32Array(0);
  private bands = new Int32Array(0);

  /** `growth` is negative for a page that is read backward. */
  add(first: number, growth: number, thinning: number, from: number, distance: number): void {
    const at = this.count * 4;
    this.values = withRoom(this.values, at + 4);
    this.bands = withRoom(this.bands, this.count + 1);
    this.bands[this.count++] = Math.min(Math.sqrt(distance) * BANDS_PER_ROOT, BANDS - 1);
    this.values[at] = first;
    this.values[at + 1] = growth;
    this.values[at + 2] = thinning;
    this.values[at + 3] = from;
  }

  /** In an array that the next call uses again. */
  nearestFirst(): Float32Array {
    const { values, bands, count } = this;
    sorted = withRoom(sorted, count * 4);
    starts.fill(0);
    for (let i = 0; i < count; i++) starts[bands[i] + 1]++;
    for (let band = 1; band < BANDS; band++) starts[band] += starts[band - 1];
    for (let i = 0; i < count; i++) {
      const to = starts[bands[i]]++ * 4;
      for (let k = 0; k < 4; k++) sorted[to + k] = values[i * 4 + k];
    }
    return sorted;
  }
}
