/**
 * What keeps daylight out of caves: a map of the terrain's height and of the distance to a hole, which <cave> reads.
 * It covers the hole that is nearest to the camera, or the camera itself while that is underground.
 */
import { vec4 } from 'gl-matrix';
import type { App } from '../../src/engine/app.ts';
import type { Ground } from '../../src/ground/ground.ts';
import { nearestHole } from '../../src/ground/holes.ts';
import { CAVE_LAYER, LAND_SHADOW_SIZE } from '../../src/render/land-shadow.ts';
import type { PainterSetup } from '../../src/render/painter.ts';
import { useRenderer } from '../../src/render/renderer.ts';

const SIZE = LAND_SHADOW_SIZE / 2;
/** Metres: a texel, and how far what the map follows may stray from its centre. */
const [TEXEL, STRAY] = [0.75, 24];
const RADIUS = (SIZE * TEXEL) / 2;

/** A chamfer distance transform of every second number: one sweep from each of two opposite corners. */
function spreadDistances(texels: Float32Array): void {
  for (const step of [1, -1]) {
    const first = step > 0 ? 1 : SIZE - 2;
    for (let row = first; row > 0 && row < SIZE - 1; row += step)
      for (let column = first; column > 0 && column < SIZE - 1; column += step) {
        const at = (row * SIZE + column) * 2 + 1;
        const above = at - step * SIZE * 2;
        const straight = Math.min(texels[at - step * 2], texels[above]) + TEXEL;
        texels[at] = Math.min(
          texels[at],
          straight,
          Math.min(texels[above - 2], texels[above + 2]) + TEXEL * Math.SQRT2,
        );
      }
  }
}

function fill(texels: Float32Array, ground: Ground, centreX: number, base: number, centreZ: number): void {
  for (let texel = 0; texel < SIZE * SIZE; texel++) {
    const x = centreX - RADIUS + ((texel % SIZE) + 0.5) * TEXEL;
    const z = centreZ - RADIUS + (Math.floor(texel / SIZE) + 0.5) * TEXEL;
    texels[texel * 2] = ground.heightAt(x, z) - base;
    texels[texel * 2 + 1] = ground.holeAt(x, z) ? -TEXEL / 2 : RADIUS * 4;
  }
  spreadDistances(texels);
}

/** How far coarse terrain may lie under the true one, over its distance. */
const SLACK = 0.03;

export const caveMapPainter =
  (app: App): PainterSetup =>
  (gpu) => {
    const { gl } = gpu;
    const { ground } = app;
    const { u_caveMap: map, u_caveSlack: slack } = useRenderer(app).frame;
    const texels = new Float32Array(SIZE * SIZE * 2);
    for (const signal of [ground.heightsChanged, ground.holesChanged])
      gpu.onDispose(signal.listen(() => vec4.zero(map)));
    gpu.onDispose(() => vec4.zero(map));

    return {
      prepare({ eye }) {
        const hole = nearestHole(ground.holes, eye[0], eye[2]);
        if (!hole) return;
        const isInside = ground.isUnderground(eye[0], eye[1], eye[2]);
        slack[0] = isInside ? 0 : SLACK;
        const x = Math.round((isInside ? eye[0] : hole.west) / TEXEL) * TEXEL;
        const z = Math.round((isInside ? eye[2] : hole.north) / TEXEL) * TEXEL;
        if (map[3] > 0 && Math.max(Math.abs(x - map[0]), Math.abs(z - map[2])) < STRAY) return;
        vec4.set(map, x, ground.heightAt(x, z), z, 1 / RADIUS);
        fill(texels, ground, x, map[1], z);
        gl.bindTexture(gl.TEXTURE_2D_ARRAY, gpu.shared.u_landShadow as WebGLTexture);
        gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, CAVE_LAYER, SIZE, SIZE, 1, gl.RG, gl.FLOAT, texels);
      },
    };
  };
