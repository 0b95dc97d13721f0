/** The triangles of rivers and ponds, in pieces that are culled one by one. river.vert reads them. */
import type { Ground } from '../../src/ground/ground.ts';
import { lerp } from '../../src/math/scalar.ts';
import type { Layout } from './layout.ts';
import type { PondShape, WaterLook } from './ponds.ts';
import type { RiverCourse } from './rivers.ts';
import { type Spill, spillsOf } from './spills.ts';

/** Position and opacity; metres across, seconds downstream, share of the way to the edge, and foam; direction, slope and speed. */
export const VERTEX_FLOATS = 12;
/** Rows of a river in one piece. */
const PIECE = 32;
/** From one side to the other: the share of its half width, and of the margin under the bank. */
const ACROSS = [
  [-1, -1],
  [-1, 0],
  [-0.5, 0],
  [0, 0],
  [0.5, 0],
  [1, 0],
  [1, 1],
];

/** Down a spill: the seconds that its water has fallen for, and its opacity. */
const SPILL_ROWS = [
  [0, 1],
  [0.3, 1],
  [0.7, 1],
  [1.3, 0],
];

export interface Surface {
  look: WaterLook;
  /** A pool is a pond in a cave, and a spill falls into a hole. */
  kind: 'river' | 'pond' | 'pool' | 'spill';
  /** Runs of indices, each with its box. */
  pieces: { first: number; count: number; box: Float32Array }[];
}

export class Surfaces {
  readonly vertices: number[] = [];
  readonly indices: number[] = [];
  /** In the order to draw them: each fades in over those that it joins. */
  readonly all: Surface[];

  constructor(layout: Layout, ground: Ground) {
    const { ponds, pools, rivers, margin } = layout;
    const still = [...pools, ...ponds].sort((a, b) => a.level - b.level);
    this.all = [
      ...still.map((pond) => this.addPond(pond)),
      ...this.addSpills(layout, ground),
      ...rivers.map((river) => this.addRiver(river, margin)),
    ];
  }

  private addQuad(a: number, b: number, c: number, d: number): void {
    this.indices.push(a, b, c, b, d, c);
  }

  private pieceFrom(first: number): Surface['pieces'][number] {
    const box = Float32Array.of(Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity);
    for (let i = first; i < this.indices.length; i++)
      for (let k = 0; k < 3; k++) {
        const value = this.vertices[this.indices[i] * VERTEX_FLOATS + k];
        box[k] = Math.min(box[k], value);
        box[k + 3] = Math.max(box[k + 3], value);
      }
    return { first, count: this.indices.length - first, box };
  }

  private addPond(pond: PondShape): Surface {
    const [first, { side, level }] = [this.indices.length, pond];
    const vertexAt = new Map<number, number>();
    const corner = (sample: number): number => {
      if (!vertexAt.has(sample))
        vertexAt.set(
          sample,
          this.vertices.push(pond.xOf(sample), level, pond.zOf(sample), 1, 0, 0, 0, 0, 1, 0, 0, 0) / VERTEX_FLOATS - 1,
        );
      return vertexAt.get(sample) as number;
    };
    // A strip for each run of cells in a row.
    for (let sample = 0, start = -1; sample < side * (side - 1); sample++) {
      const isWet = sample % side < side - 1 && pond.hasWater(sample);
      if (isWet && start < 0) start = sample;
      if (isWet || start < 0) continue;
      this.addQuad(corner(start), corner(sample), corner(start + side), corner(sample + side));
      start = -1;
    }
    return {
      look: pond.settings,
      kind: pond.isInCave ? 'pool' : 'pond',
      pieces: this.indices.length > first ? [this.pieceFrom(first)] : [],
    };
  }

  /** A surface for each water that spills. */
  private addSpills(layout: Layout, ground: Ground): Surface[] {
    const surfaces = new Map<WaterLook, Surface>();
    for (const spill of spillsOf(layout, ground)) {
      const [look = {}] = spill.ends.flatMap(({ x, z }) => layout.colorsAt(x, z) ?? []);
      if (!surfaces.has(look)) surfaces.set(look, { look, kind: 'spill', pieces: [] });
      surfaces.get(look)?.pieces.push(this.addSpill(spill));
    }
    return [...surfaces.values()];
  }

  private addSpill({ ends, direction: [inX, inZ] }: Spill): Surface['pieces'][number] {
    const [first, base] = [this.indices.length, this.vertices.length / VERTEX_FLOATS];
    for (const [row, [seconds, opacity]] of SPILL_ROWS.entries()) {
      for (const { x, z, level, bed } of ends) {
        const [out, edge] = [seconds * 0.25, Math.max(0, 1 - (level - bed) * 2)];
        this.vertices.push(x + inX * out, level - 4.9 * seconds ** 2, z + inZ * out, opacity);
        this.vertices.push(z * inX - x * inZ, seconds, edge, 1, inX, inZ, 1 + seconds * 3, 1);
      }
      if (row > 0) this.addQuad(base + row * 2 - 2, base + row * 2 - 1, base + row * 2, base + row * 2 + 1);
    }
    return this.pieceFrom(first);
  }

  private addRiver({ settings, curve, y, slope, speed, foam, own }: RiverCourse, margin: number): Surface {
    const base = this.vertices.length / VERTEX_FLOATS;
    const last = curve.count - 1;
    let seconds = 0;
    // A row more at each end covers the round end of its bed.
    for (let row = -1; row <= last + 1; row++) {
      const i = Math.min(Math.max(row, 0), last);
      const [runX, runZ] = curve.directionAt(i);
      const half = curve.halfWidth[i];
      const cap = half + margin;
      if (row === 0 || row > last) seconds += cap / speed[i];
      else if (row > 0)
        seconds += Math.hypot(curve.lengthOf(i - 1), y[i - 1] - y[i]) / lerp(speed[i - 1], speed[i], 0.5);
      const [x, z] = [curve.x[i] + runX * cap * (row - i), curve.z[i] + runZ * cap * (row - i)];
      for (const [share, beyond] of ACROSS) {
        const across = share * half + beyond * margin;
        const opacity = beyond !== 0 && own[i] < 1 ? 0 : own[i];
        this.vertices.push(
          x - runZ * across,
          y[i],
          z + runX * across,
          opacity,
          across,
          seconds,
          across / half,
          foam[i],
        );
        this.vertices.push(runX, runZ, slope[i], speed[i]);
      }
    }
    // From the mouth up, since water hides only what is lower.
    const pieces: Surface['pieces'] = [];
    for (let end = last + 2; end > 0; end -= PIECE) {
      const first = this.indices.length;
      for (let row = end - 1; row >= Math.max(0, end - PIECE); row--) {
        if (own[Math.max(row - 1, 0)] + own[Math.min(row, last)] === 0) continue;
        for (let k = 0; k < ACROSS.length - 1; k++) {
          const at = base + row * ACROSS.length + k;
          this.addQuad(at, at + 1, at + ACROSS.length, at + ACROSS.length + 1);
        }
      }
      if (this.indices.length > first) pieces.push(this.pieceFrom(first));
    }
    return { look: settings, kind: 'river', pieces };
  }
}
