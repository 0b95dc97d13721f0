/** What the player carries, flies, throws and floats on. */
import type { Triple } from '../../../../src/math/scalar.ts';
import { faceted, lathe, rod, sheet, tube } from '../../shared/shapes.ts';
import { samples } from '../../shared/vectors.ts';
import { type Build, spread } from '../kit/build.ts';
import { beam } from '../kit/timber.ts';
import { COLORS, FESTIVE } from '../palette.ts';

/** Metres to each side of the origin, which is between the flier's hands. */
const GRIP = 0.37;

/** A striped wing on bent canes. */
export function glider(b: Build): void {
  /** `across` runs from -1 to 1, and `along` from the trailing edge at 0 to the leading one at 1. */
  const wing = (across: number, along: number): Triple => {
    const chord = 1.25 - across * across * 0.7;
    const billow = Math.sin(along * Math.PI) * 0.13 + along * 0.12;
    return [
      across * 1.4,
      0.72 - across * across * 0.45 + billow,
      0.5 - Math.abs(across) ** 1.5 * 0.5 - (1 - along) * chord,
    ];
  };
  const stripes = [COLORS.gold, COLORS.red, COLORS.cream, COLORS.red, COLORS.cream, COLORS.red, COLORS.gold];
  for (const [i, color] of stripes.entries()) {
    const panel = sheet(2, 4, (u, v) => {
      const [x, y, z] = wing(((i + u) / stripes.length) * 2 - 1, v);
      // The trailing edge is scalloped between the ribs.
      return [x, y, z + Math.sin(u * Math.PI) * (1 - v) * 0.09];
    });
    b.add(panel, 'cloth', color, 60);
  }
  const cane = (path: Triple[], radius: number): void => b.add(tube(path, radius, 5, true), 'wood', COLORS.oak, 80);
  cane(
    samples(10, (t) => wing(t * 2 - 1, 1)),
    0.028,
  );
  for (const side of [-1, 1]) {
    cane(
      samples(4, (t) => wing((side * 3) / 7, t)),
      0.018,
    );
    cane([wing((side * 3) / 7, 1), [side * GRIP, 0, 0.1], [side * GRIP, 0, -0.1], wing((side * 3) / 7, 0.25)], 0.016);
  }
}

/** It hangs from its handle, at the origin. */
export function handLantern(b: Build): void {
  b.add(
    tube(
      samples(6, (t) => [0, Math.sin(t * Math.PI) * 0.09 - 0.08, Math.cos(t * Math.PI) * 0.06]),
      0.008,
      4,
    ),
    'wood',
    COLORS.iron,
    80,
  );
  b.add(faceted(6, [0, -0.11], [0.1, -0.11], [0.03, -0.05], [0, -0.05]), 'wood', COLORS.red);
  b.add(faceted(6, [0.055, -0.27], [0.08, -0.19], [0.065, -0.11]), 'flame', '#ffdf9e');
  b.add(faceted(6, [0, -0.3], [0.075, -0.3], [0.07, -0.265], [0, -0.265]), 'wood', COLORS.red);
}

export function apple(b: Build): void {
  b.add(
    lathe(8, [0, 0.015], [0.06, 0], [0.11, 0.08], [0.105, 0.15], [0.05, 0.195], [0, 0.175]),
    'plaster',
    COLORS.red,
    80,
  );
  b.add(rod([0, 0.17, 0], [0.015, 0.235, 0], 0.008, 3), 'plaster', COLORS.timber, 130);
}

export function ball(b: Build): void {
  const gores = 8;
  for (let i = 0; i < gores; i++) {
    const gore = sheet(2, 8, (u, v) => {
      const [turn, girth] = [((i + u) / gores) * Math.PI * 2, Math.sin(v * Math.PI) * 0.24];
      return [Math.sin(turn) * girth, 0.24 - Math.cos(v * Math.PI) * 0.24, Math.cos(turn) * girth];
    });
    b.add(gore, 'plaster', i % 2 ? COLORS.cream : FESTIVE[[0, 1, 2, 4][i / 2]], 80);
  }
}

export function raft(b: Build): void {
  for (const x of spread(7, 2.3)) {
    const log = rod([x, 0.16, -1.5 + b.jitter(0.1)], [x, 0.16, 1.5 + b.jitter(0.1)], 0.175, 7, true);
    b.add(log, 'wood', b.vary(COLORS.driftwood), 60);
  }
  for (const z of [-1.1, 1.1]) beam(b, [-1.2, 0.33, z], [1.2, 0.33, z], [0.16, 0.06], COLORS.oak);
}

/** It hangs from its top hand, at the origin. */
export function paddle(b: Build): void {
  b.add(rod([0, 0.1, 0], [0, -1.55, 0], 0.022, 5, true), 'wood', COLORS.oak, 80);
  const blade = sheet(2, 6, (u, v) => [0, -1.45 - v * 0.65, (u - 0.5) * (0.05 + 0.2 * Math.sin(v ** 1.5 * 2.7))]);
  b.add(blade, 'cloth', COLORS.red, 80);
}
