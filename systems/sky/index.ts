import { mat3, mat4, vec3 } from 'gl-matrix';
import type { App } from '../../src/engine/app.ts';
import { drawFullscreen } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { createProgram } from '../../src/gl/program.ts';
import { createTexture } from '../../src/gl/texture.ts';
import { RADIANS_PER_DEGREE } from '../../src/math/scalar.ts';
import { hourAngle, moonDirection } from '../../src/render/day-cycle.ts';
import { useLighting } from '../../src/render/lighting.ts';
import type { Painter } from '../../src/render/painter.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import vertex from '../../src/render/shaders/fullscreen.vert';
import { smoothNoise } from '../../src/render/shared-textures.ts';
import { CLOUD_MAP_SIZE, cloudMap, cloudWeights } from './cloud-map.ts';
import { PUFFS_SIZE, puffs } from './puffs.ts';
import fragment from './sky.frag';

/** Fills whatever nothing else has covered, so list it after everything solid. */
export function sky(app: App): void {
  useRenderer(app).addPainter('sky', (gpu) => skyPainter(gpu, app), { linear: true });
}

let made: { puffs: Float32Array; clouds: Float32Array } | undefined;

function texels(): NonNullable<typeof made> {
  made ??= { puffs: puffs(), clouds: cloudMap() };
  return made;
}

// The page has nothing else to do while the ground downloads.
sky.preload = (): void => {
  for (const make of [smoothNoise, texels]) setTimeout(make);
};

function skyPainter(gpu: Gpu, app: App): Painter {
  const { gl } = gpu;
  const lighting = useLighting(app);
  const program = createProgram(gpu, { vertex, fragment });
  const tiling = (side: number, data: Float32Array): WebGLTexture =>
    createTexture(gpu, { format: gl.RGBA16F, width: side, height: side, data, wrap: gl.REPEAT });
  const [puffTexture, cloudTexture] = [tiling(PUFFS_SIZE, texels().puffs), tiling(CLOUD_MAP_SIZE, texels().clouds)];
  const [turn, toStars, pole, moon] = [mat4.create(), mat3.create(), vec3.create(), vec3.create()];
  const weights = new Float32Array(4);

  function placeNightSky(): void {
    const { latitude } = app.level.clock;
    vec3.set(pole, 0, Math.sin(latitude * RADIANS_PER_DEGREE), -Math.cos(latitude * RADIANS_PER_DEGREE));
    program.set('u_toStars', mat3.fromMat4(toStars, mat4.fromRotation(turn, hourAngle(lighting.time), pole) as mat4));
    program.set('u_moonDirection', moonDirection(moon, lighting.time, latitude));
  }

  function draw(): void {
    gl.depthMask(false);
    program.use();
    program.set('u_puffs', puffTexture);
    program.set('u_cloudMap', cloudTexture);
    program.set('u_cloudWeights', cloudWeights(weights, lighting.clouds));
    if (lighting.night > 0) placeNightSky();
    drawFullscreen(gpu);
  }

  return { fillsBackground: true, opaque: draw, reflected: draw };
}
