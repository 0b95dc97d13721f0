/** What has grown on the cave's rock: dripstones, crystals, mushrooms and glow-worms. */
import { quat, vec3 } from 'gl-matrix';
import type { Random } from '../../../src/math/random.ts';
import { lerp, smoothstep, type Triple } from '../../../src/math/scalar.ts';
import { between, inCube, jitter } from '../shared/chance.ts';
import type { MeshBuilder } from '../shared/mesh.ts';
import { faceNormal, lathe, loft, mapCorners, ring, type Shape, warp } from '../shared/shapes.ts';
import {
  add,
  addScaled,
  dot,
  GOLDEN_ANGLE,
  mixColors,
  polar,
  samples,
  subtract,
  times,
  unit,
} from '../shared/vectors.ts';
import { span } from '../terrain/grid.ts';
import { nearestOn } from '../terrain/lines.ts';
import { CRYSTALS, floorLevel, GLOWS, HEART, MUSHROOMS, PASSAGE, POOL } from './plan.ts';
import { floorAt, hollow, noise3 } from './rock.ts';

const UP: Triple = [0, 1, 0];
/** Metres that are left under a stalactite. */
const HEADROOM = 2.5;

/** Where a line from a point of the air meets the rock. */
export function rockToward(from: Triple, toward: Triple): Triple {
  let point = from;
  while (hollow(...point) < 0) point = addScaled(point, unit(toward), 0.03);
  return point;
}

/** Turns a shape that stands along Y to stand along `axis` at `foot`. */
function planted(shape: Shape, foot: Triple, axis: Triple): Shape {
  const turn = quat.rotationTo(quat.create(), UP, unit(axis));
  return warp(shape, (point) => add(foot, vec3.transformQuat([0, 0, 0], point, turn) as Triple));
}

/** It swells and narrows, with the wet years and the dry, and is fluted where the water has run. */
function dripstone(mesh: MeshBuilder, foot: Triple, length: number, hangs: boolean, random: Random): void {
  const isLarge = length > 0.7;
  const girth = hangs ? 0.05 + length * 0.085 : 0.08 + length * 0.11;
  const [sides, steps] = isLarge ? [6, 6] : [4, hangs ? 2 : 4];
  const flutes = Array.from({ length: sides }, (_, i) => between(random, 0.85, 1.1) + 0.3 * (i % 2));
  const rows = samples(steps, (t, step) => {
    const swell = 1 + (step % 2 ? 0.2 : -0.12) * between(random, 0.3, 1.3);
    const radius = girth * ((1 - t) ** (hangs ? 0.9 : 0.4) * swell + 1.1 * (1 - t) ** 5);
    const y = lerp(-0.2, length, hangs ? t : Math.sin((t * Math.PI) / 2));
    const wander: Triple = [jitter(random, girth * 0.14), 0, jitter(random, girth * 0.14)];
    return ring(radius, 0, sides).map((point, i) => add(add(times(point, flutes[i]), wander), [0, y, 0]));
  });
  const color = (point: Triple): Triple => {
    const along = smoothstep(-0.1, length, Math.abs(point[1] - foot[1]));
    return times(
      mixColors('#c0b0a0', '#fff8e8', along),
      0.85 + 0.15 * noise3(point[0] * 4, point[1] * 7, point[2] * 4),
    );
  };
  // Where the roof slopes, its root must go far in.
  if (hangs) rows.unshift(rows[0].map(([x, , z]): Triple => [x * 1.3, -1.3, z * 1.3]));
  const shape = planted(loft(rows, { closed: true }), foot, [0, hangs ? -1 : 1, 0]);
  mesh.add(shape, { material: 'flowstone', color, smooth: 80, tileSize: 1.6 });
}

/** One of `length`, with lesser ones fused to it. `air` is under or over it. */
function dripstones(mesh: MeshBuilder, air: Triple, length: number, hangs: boolean, random: Random): void {
  for (let i = 0; i <= Math.min(length * 2, 3); i++) {
    const beside = add(air, polar(i * GOLDEN_ANGLE + air[0], i && 0.16 + length * between(random, 0.08, 0.2), 0));
    const own = i === 0 ? length : length * between(random, 0.2, 0.55);
    if (hollow(...beside) < 0) dripstone(mesh, rockToward(beside, [0, hangs ? 1 : -1, 0]), own, hangs, random);
  }
}

/** They hang in drifts, where water seeps. Some have a stalagmite under them, but not where people walk. */
export function addDripstones(mesh: MeshBuilder, random: Random): void {
  const fromWay = nearestOn([...PASSAGE, [HEART[0], HEART[2]], [38, 3]], 20);
  for (let tries = 0; tries < 850; tries++) {
    const [x, z] = [between(random, 8, 48), between(random, -10, 16)];
    const air: Triple = [x, floorLevel(x) + 1.7, z];
    const seep = noise3(x / 3.5, 20, z / 3.5);
    if (hollow(...air) > -0.15 || random() > smoothstep(-0.5, 0.7, seep) * 0.7) continue;
    const [roof, floor] = [rockToward(air, UP), floorAt(x, z)];
    const length = Math.min(0.3 + 2.8 * random() ** 2.6, roof[1] - floor - HEADROOM);
    if (length < 0.2) continue;
    dripstones(mesh, air, length, true, random);
    if (
      length > 0.5 &&
      fromWay(x, z).distance > 2.4 &&
      span(x - HEART[0], z - HEART[2]) > 3.2 &&
      CRYSTALS.every(([from]) => span(x - from[0], z - from[2]) > 1.7) &&
      floor > POOL.level &&
      random() < 0.8
    )
      dripstones(mesh, air, length * between(random, 0.6, 1), false, random);
  }
}

/** They are unlit, so each facet's shade is painted on. */
export function addCrystals(mesh: MeshBuilder, random: Random): void {
  for (const [from, toward, size, hue] of CRYSTALS) {
    const axis = unit(add(times(unit(toward), -0.7), UP));
    for (let i = 0; i < 15; i++) {
      const stray = times(inCube(random), i === 0 ? 0 : lerp(0.35, 1, i / 15));
      const foot = rockToward(addScaled(from, stray, size * 0.55), toward);
      const length = size * (i === 0 ? 1 : lerp(0.75, 0.14, i / 15) * between(random, 0.7, 1.1));
      const radius = 0.025 + length * between(random, 0.08, 0.12);
      const prism = lathe(6, [radius * 0.7, -0.2], [radius, length * 0.78], [0, length]);
      const shape = planted(prism, foot, addScaled(axis, stray, 0.85)).flatMap((face) => {
        const facet = 0.62 + 0.38 * dot(unit(faceNormal(face)), unit([-0.6, 0.6, -0.5])) + jitter(random, 0.12);
        return mapCorners([face], ({ position }) => {
          const along = Math.hypot(...subtract(position, foot)) / length;
          const tone = mixColors(
            mixColors('#141c66', GLOWS[hue], smoothstep(0.1, 0.85, along)),
            '#ffffff',
            0.6 * smoothstep(0.8, 1, along),
          );
          return { color: times(tone, facet) };
        });
      });
      mesh.add(shape, { material: 'glow' });
    }
  }
}

export function addMushrooms(mesh: MeshBuilder, random: Random): void {
  for (const [from, toward] of MUSHROOMS)
    for (let i = 0; i < 6; i++) {
      const foot = rockToward(addScaled(from, inCube(random), 0.28), toward);
      const [height, axis] = [lerp(0.3, 0.08, i / 6), addScaled(UP, inCube(random), 0.25)];
      const radius = height * between(random, 0.35, 0.5);
      const stem = lathe(4, [radius * 0.2, -0.1], [radius * 0.12, height]);
      const cap = lathe(
        8,
        [0, height * 0.92],
        [radius, height * 0.85],
        [radius * 0.7, height * 1.1],
        [0, height * 1.2],
      );
      const shade =
        (low: string, high: string, start: number) =>
        (point: Triple): Triple =>
          mixColors(low, high, smoothstep(start, 1.2, (point[1] - foot[1]) / height));
      mesh.add(planted(stem, foot, axis), { material: 'glow', color: shade('#0c201c', '#7ac8a8', 0), smooth: 180 });
      mesh.add(planted(cap, foot, axis), { material: 'glow', color: shade('#b6ffd8', '#1c9c84', 0.75), smooth: 180 });
    }
}

/** Specks of light on the roof, in constellations. */
export function addGlowWorms(mesh: MeshBuilder, random: Random): void {
  for (let tries = 0; tries < 2200; tries++) {
    const [x, z] = [between(random, 14, 48), between(random, -10, 16)];
    const air: Triple = [x, floorLevel(x) + 2.6, z];
    if (hollow(...air) > -0.15 || random() > smoothstep(-0.1, 0.6, noise3(x / 3, 40, z / 3))) continue;
    const [size, drop] = [between(random, 0.012, 0.026), between(random, 0.06, 0.35)];
    const speck = planted(lathe(3, [0, -size], [size, 0], [0, size * 2]), add(rockToward(air, UP), [0, -drop, 0]), UP);
    mesh.add(speck, {
      material: 'glow',
      color: times(mixColors('#58d4ff', '#c0ffe8', random()), between(random, 0.35, 1)),
    });
  }
}
