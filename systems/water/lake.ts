/** The level's water: one flat sheet, drawn only over the blocks of ground that dip below it. */

import type { App } from '../../src/engine/app.ts';
import { createBuffer, createVertexArray, drawTriangles, pointAtInstances } from '../../src/gl/geometry.ts';
import { createProgram } from '../../src/gl/program.ts';
import { BLOCK_CELLS } from '../../src/ground/height-bounds.ts';
import { hidesBox } from '../../src/ground/horizon.ts';
import { linearColor } from '../../src/math/color.ts';
import { seesBox } from '../../src/math/frustum.ts';
import { shareGroundTextures } from '../../src/render/ground-textures.ts';
import type { PainterSetup } from '../../src/render/painter.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import { withBackdrop } from './backdrop.ts';
import fragment from './water.frag';
import { isSubmerged } from './water.ts';
import vertex from './water.vert';

const MAX_BLOCKS = 64 * 64;

export function lakePainter(app: App): PainterSetup {
  const { field, bounds } = app.ground;
  const depth = bounds.findIndex(({ columns, rows }) => columns * rows <= MAX_BLOCKS);
  const { columns, rows, ranges } = bounds[depth];
  const blockX = ((BLOCK_CELLS << depth) * field.sizeX) / (field.columns - 1);
  const blockZ = ((BLOCK_CELLS << depth) * field.sizeZ) / (field.rows - 1);
  const rects = new Float32Array(columns * rows * 4);
  const box = new Float32Array(6);

  const renderer = useRenderer(app);
  return (gpu) => {
    const { gl } = gpu;
    const settings = app.level.water;
    if (!settings) return {};
    shareGroundTextures(gpu, app.ground);
    const program = createProgram(gpu, { vertex, fragment, defines: { OWN_BROAD_SHADOWS: true } });
    const [shallow, deep] = [settings.shallowColor, settings.deepColor].map((hex) =>
      Float32Array.from(linearColor(hex)),
    );
    renderer.frame.u_lakeColor.set([...deep, 1]);
    gpu.onDispose(() => renderer.frame.u_lakeColor.fill(0));
    const vertexArray = createVertexArray(gpu);
    const buffer = createBuffer(gpu, gl.ARRAY_BUFFER, rects.byteLength);
    pointAtInstances(gpu, 0, 1);

    let count = 0;
    const draw = withBackdrop(gpu, () => {
      program.use();
      program.set('u_shallowColor', shallow);
      program.set('u_deepColor', deep);
      gl.disable(gl.CULL_FACE);
      gl.bindVertexArray(vertexArray);
      gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
      gl.bufferSubData(gl.ARRAY_BUFFER, 0, rects, 0, count * 4);
      drawTriangles(gpu, 6, count);
    });

    return {
      listBlended({ frustum, horizon }, queue) {
        count = 0;
        for (let block = 0; block < columns * rows; block++) {
          if (ranges[block * 2] >= settings.level) continue;
          const column = block % columns;
          const row = (block - column) / columns;
          rects[count * 4] = box[0] = column * blockX - field.sizeX / 2;
          rects[count * 4 + 1] = box[2] = row * blockZ - field.sizeZ / 2;
          rects[count * 4 + 2] = box[3] = Math.min((column + 1) * blockX, field.sizeX) - field.sizeX / 2;
          rects[count * 4 + 3] = box[5] = Math.min((row + 1) * blockZ, field.sizeZ) - field.sizeZ / 2;
          box[1] = box[4] = settings.level;
          if (seesBox(frustum, box) && !hidesBox(horizon, box)) count++;
        }
        if (count > 0) queue.addWater(0, settings.level);
      },
      drawBlended() {
        if (!isSubmerged(app, renderer.view.eye)) draw(renderer.view);
      },
    };
  };
}
