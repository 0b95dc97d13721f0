/** Flowers, signs, banners and lanterns. */

import type { Triple } from '../../../../src/math/scalar.ts';
import {
  type Corner,
  faceted,
  lathe,
  mapCorners,
  polygon,
  ring,
  rod,
  type Shape,
  stitch,
  tube,
} from '../../shared/shapes.ts';
import { type Color, mix, type Pair, samples, times, toLinear } from '../../shared/vectors.ts';
import { PICTURES, type PictureName } from '../art/pictures.ts';
import { COLORS, FESTIVE } from '../palette.ts';
import { type Build, type Lamp, spread } from './build.ts';
import { beam, bentBeam, bowed } from './timber.ts';

const BLOOMS: PictureName[] = ['geraniums', 'geraniums', 'roses', 'marigolds'];
const LANTERN_PANE = 3;

/** The UV of a point in one cell of a square sheet of drawings. `v` runs up the drawing. */
function cellUv(cell: number, columns: number, u: number, v: number): Pair {
  return [((cell % columns) + 0.01 + u * 0.98) / columns, (Math.floor(cell / columns) + 0.99 - v * 0.98) / columns];
}

/** A card centred on the origin, showing one cell of a sheet. */
export function card(cell: number, columns: number, [width, height]: Pair, rows = 1): Shape {
  const corner = (u: number, v: number): Corner => ({
    position: [(u - 0.5) * width, (v - 0.5) * height, 0],
    uv: cellUv(cell, columns, u, v),
  });
  return stitch(samples(rows, (v) => [corner(0, v), corner(1, v)]));
}

export function picture(b: Build, name: PictureName, size: Pair, rows = 1): void {
  b.add(card(Object.keys(PICTURES).indexOf(name), 4, size, rows), 'pictures', '#ffffff', 60);
}

export function sprig(b: Build, name: PictureName, size: number, pitch: number): void {
  picture(b.tilted(pitch + b.jitter(12), b.jitter(180)), name, [size, size]);
}

/** A row of flowers that spill forward. */
export function blooms(b: Build, width: number, name: PictureName): void {
  for (const x of spread(Math.round(width / 0.36), width)) {
    sprig(b.at(x, 0.12, 0, b.jitter(40)), name, 0.58, -25);
    sprig(b.at(x + b.jitter(0.1), b.jitter(0.06), 0.17, b.jitter(20)), name, 0.48, -18);
  }
}

export function flowerBox(b: Build, width: number, name: PictureName): void {
  beam(b, [-width / 2, -0.16, 0.15], [width / 2, -0.16, 0.15], [0.3, 0.24], COLORS.oak);
  blooms(b.at(0, 0, 0.18), width, name);
}

/** A round bush of sprigs. */
export function bush(b: Build, radius: number, name: PictureName): void {
  // All face the sky, and none hides much of another, or the bake would leave it black inside.
  sprig(b.at(0, radius * 1.05, 0), name, radius * 1.4, -90);
  for (const yaw of spread(4, 360)) sprig(b.outward(yaw + 20, radius * 0.42, radius * 0.85), name, radius * 1.15, -48);
  for (const yaw of spread(6, 360)) sprig(b.outward(yaw, radius * 0.72, radius * 0.36), name, radius * 1.15, -28);
}

export function hollyhocks(b: Build): void {
  const height = 1.4 + b.jitter(0.25);
  for (const yaw of [-35, 40]) picture(b.at(0, height / 2 - 0.05, 0, yaw + b.jitter(15)), 'hollyhocks', [1.3, height]);
}

/** A plant that climbs a wall from the origin, and spreads as it goes. */
export function climber(b: Build, height: number, name: PictureName): void {
  for (const t of samples(Math.round(height * (2 + height)), Math.sqrt)) {
    const x = Math.sin(t * 5) * 0.25 + b.jitter(0.2 + Math.sin(t * 2.4) * height * 0.22);
    sprig(b.at(x, 0.3 + t * height, 0.2 + b.random() * 0.1, b.jitter(14)), name, 0.95 + b.jitter(0.2), -8);
  }
}

export function flowerPot(b: Build): void {
  b.add(lathe(8, [0.2, 0], [0.33, 0.38], [0.37, 0.46], [0, 0.42]), 'plaster', b.vary(COLORS.terracotta), 50);
  bush(b.at(0, 0.36, 0), 0.4, b.pick(BLOOMS));
}

/** Hangs from the origin. Its floor is glass too, which the baker lets the light through. */
export function lantern(b: Build, lamp?: Omit<Lamp, 'position'>): void {
  const [low, high] = [ring(0.15, -0.6, 4, 0.5), ring(0.22, -0.26, 4, 0.5)];
  const glass = faceted(4, [0.15, -0.6], [0.22, -0.26]);
  const pane = card(LANTERN_PANE, 2, [1, 1])[0];
  // Panes glow only at dusk.
  const [material, color] = lamp?.always ? (['flame', '#ffdf9e'] as const) : (['panes', '#ffffff'] as const);
  b.add(
    glass.map((face) => face.map((corner, i) => ({ ...corner, uv: pane[i].uv }))),
    material,
    color,
  );
  b.add(faceted(4, [0, -0.27], [0.31, -0.27], [0.1, -0.12], [0.02, 0.02]), 'wood', COLORS.iron);
  b.add(
    mapCorners(polygon(low.toReversed()), () => ({ uv: pane[0].uv })),
    material,
    color,
  );
  b.add(faceted(4, [0.17, -0.64], [0.185, -0.58]), 'wood', COLORS.iron);
  for (const [i, foot] of low.entries()) b.add(rod(foot, high[i], 0.022, 3), 'wood', COLORS.iron, 130);
  if (lamp) b.at(0, -0.46, 0).lamp(lamp);
}

/** An arm that reaches out from a wall, on a curved strut. */
export function bracket(b: Build, reach: number, size = 0.11, color: Color = COLORS.timber): void {
  beam(b, [0, 0, 0], [0, 0, reach], size, color);
  bentBeam(
    b,
    bowed([0, -reach * 0.55, 0], [0, 0, reach * 0.55], [0, reach * 0.06, -reach * 0.06]),
    size * 0.75,
    color,
    false,
  );
}

export function wallLantern(b: Build): void {
  bracket(b, 0.85, 0.07, COLORS.iron);
  lantern(b.at(0, -0.03, 0.75), { intensity: 2 });
}

/** A round board, painted on both sides. */
export function roundel(b: Build, name: PictureName, radius: number, thickness: number): void {
  b.tilted(90).add(lathe(14, [radius, -thickness / 2], [radius, thickness / 2]), 'wood', COLORS.timber, 40);
  for (const yaw of [0, 180]) picture(b.outward(yaw, thickness / 2), name, [radius * 2.1, radius * 2.1]);
}

export function hangingSign(b: Build, name: PictureName): void {
  bracket(b, 1.75, 0.12);
  for (const z of [1, 1.4]) beam(b, [0, 0, z], [0, -0.25, z], 0.03, COLORS.iron, false);
  roundel(b.at(0, -0.68, 1.2, 90), name, 0.52, 0.08);
}

/** Hangs from a rod at the origin. */
export function banner(b: Build, name: PictureName, width = 0.9): void {
  const [height, phase] = [width * 2.4, b.random() * 6];
  beam(b, [-width * 0.58, 0, 0], [width * 0.58, 0, 0], 0.06);
  const billow = ([x, y, z]: Triple): Triple => [x, y, z + Math.sin(y * 2.6 + x * 2 + phase) * y * 0.04];
  picture(b.warped(billow).at(0, -height / 2, 0), name, [width, height], 5);
}

/** Pleated, and brightest round its middle. */
export function paperLantern(b: Build, color: Color): void {
  const profile = samples(4, (t): Pair => [0.09 + Math.sin(t * Math.PI) ** 0.7 * 0.15, t * 0.38 - 0.5]);
  // Vertex colours do not tint a glow, so red paper takes the rim of the pane, where its glow is reddest.
  const across = color === COLORS.red ? 0.02 : 0.25;
  const paper = mapCorners(lathe(8, ...profile), ({ position }) => ({
    uv: cellUv(LANTERN_PANE, 2, across, (position[1] + 0.5) / 0.4),
  }));
  for (const pleat of [0, 1])
    b.add(
      paper.filter((_, i) => i % 2 === pleat),
      'panes',
      times(toLinear(color), 1 - pleat * 0.3),
      60,
    );
  b.add(lathe(4, [0.1, -0.13], [0.1, -0.08], [0.01, -0.07], [0.01, 0]), 'wood', COLORS.iron, 100);
  b.add(lathe(4, [0.03, -0.72], [0.008, -0.55], [0.1, -0.49]), 'wood', COLORS.red, 100);
}

/** Metres from a gap's middle within which no pennant hangs: a paper lantern's radius, and half a pennant. */
const GAP_REACH = 0.45;

/** A sagging string of pennants, with `gaps` at those shares of its length. Returns a way to find points along it. */
export function bunting(b: Build, from: Triple, to: Triple, sag: number, gaps: number[] = []): (t: number) => Triple {
  const along = (t: number): Triple => {
    const [x, y, z] = mix(from, to, t);
    return [x, y - sag * 4 * t * (1 - t), z];
  };
  b.add(tube(samples(10, along), 0.014, 3), 'wood', COLORS.timber, 130);
  const length = Math.hypot(to[0] - from[0], to[2] - from[2]);
  const count = Math.round(length / 0.62);
  for (let i = 1; i < count - 1; i++) {
    const [left, right] = [along((i + 0.2) / count), along((i + 0.8) / count)];
    const [x, y, z] = mix(left, right, 0.5);
    const points = [left, b.nudge([x + 0.06, y - 0.42, z], 0.07), right];
    if (gaps.some((t) => Math.abs((i + 0.5) / count - t) * length < GAP_REACH)) continue;
    b.add([points.map((position, k) => ({ position, uv: [k / 8, k % 2] }))], 'cloth', FESTIVE[i % FESTIVE.length]);
  }
  return along;
}

/** A hook for a wind bell, and a marker of that name. */
export function hook(b: Build, name: string): void {
  const curl: Triple[] = [
    [0, 0.3, 0],
    [0, 0.08, 0],
    [0, 0.02, -0.04],
    [0, -0.02, 0],
    [0, 0.04, 0.05],
  ];
  b.add(tube(curl, 0.016, 4), 'wood', COLORS.gold, 100);
  b.mark(name);
}
