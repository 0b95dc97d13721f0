/** Draws rivers and ponds, straight after the lake. */
import * as v from 'valibot';
import type { App } from '../../src/engine/app.ts';
import { createBuffer, createVertexArray, drawIndexed } from '../../src/gl/geometry.ts';
import { createProgram } from '../../src/gl/program.ts';
import { cellOf } from '../../src/ground/heightfield.ts';
import { hidesBox } from '../../src/ground/horizon.ts';
import { waterSchema } from '../../src/level/terrain.ts';
import { linearColor } from '../../src/math/color.ts';
import { seesBox } from '../../src/math/frustum.ts';
import { shareGroundTextures } from '../../src/render/ground-textures.ts';
import type { PainterSetup } from '../../src/render/painter.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import { withBackdrop } from '../water/backdrop.ts';
import { isSubmerged } from '../water/water.ts';
import type { Layout } from './layout.ts';
import fragment from './river.frag';
import vertex from './river.vert';
import { type Surface, Surfaces, VERTEX_FLOATS } from './surfaces.ts';

/** Ordered as if this many metres away, it comes before all else that is above the lake. */
const FARTHEST = 1e6;

export function waterPainter(app: App, layoutOf: () => Layout): PainterSetup {
  return (gpu) => {
    const { gl } = gpu;
    shareGroundTextures(gpu, app.ground);
    const [still, running] = [false, true].map((RUNNING) =>
      createProgram(gpu, { vertex, fragment, defines: { RUNNING, OWN_BROAD_SHADOWS: true } }),
    );
    const vertexArray = createVertexArray(gpu);
    const lake = app.level.water ?? v.parse(waterSchema, { level: 0 });
    let buffers: WebGLBuffer[] = [];
    let uploaded: Layout | undefined;
    let surfaces: (Surface & { shallow: Float32Array; deep: Float32Array })[] = [];
    /** A surface's number, a first index and a count for each. */
    const draws: number[] = [];
    let used = 0;
    gpu.onDispose(app.ground.holesChanged.listen(() => (uploaded = undefined)));

    function upload(layout: Layout): void {
      const { vertices, indices, all } = new Surfaces(layout, app.ground);
      uploaded = layout;
      surfaces = all.map((surface) => ({
        ...surface,
        shallow: Float32Array.from(linearColor(surface.look.shallowColor ?? lake.shallowColor)),
        deep: Float32Array.from(linearColor(surface.look.deepColor ?? lake.deepColor)),
      }));
      for (const buffer of buffers) gpu.release(buffer);
      gl.bindVertexArray(vertexArray);
      buffers = [
        createBuffer(gpu, gl.ELEMENT_ARRAY_BUFFER, new Uint32Array(indices)),
        createBuffer(gpu, gl.ARRAY_BUFFER, new Float32Array(vertices)),
      ];
      for (let location = 0; location < VERTEX_FLOATS / 4; location++) {
        gl.enableVertexAttribArray(location);
        gl.vertexAttribPointer(location, 4, gl.FLOAT, false, VERTEX_FLOATS * 4, location * 16);
      }
    }

    const draw = withBackdrop(gpu, () => {
      gl.disable(gl.CULL_FACE);
      gl.bindVertexArray(vertexArray);
      for (let at = 0; at < used; at += 3) {
        const { shallow, deep, kind } = surfaces[draws[at]];
        const program = kind === 'river' || kind === 'spill' ? running : still;
        program.use();
        program.set('u_cell', cellOf(app.ground.field));
        program.set('u_shallowColor', shallow);
        program.set('u_deepColor', deep);
        program.set('u_isInCave', kind === 'pool');
        program.set('u_isSpill', kind === 'spill');
        drawIndexed(gpu, draws[at + 2], gl.UNSIGNED_INT, draws[at + 1] * 4);
      }
    });

    return {
      listBlended({ eye, frustum, horizon }, queue) {
        if (uploaded !== layoutOf()) upload(layoutOf());
        used = 0;
        for (let i = 0; i < surfaces.length; i++)
          for (const { first, count, box } of surfaces[i].pieces) {
            const { kind } = surfaces[i];
            if (!seesBox(frustum, box) || ((kind === 'river' || kind === 'pond') && hidesBox(horizon, box))) continue;
            if (used === 0 || draws[used - 3] !== i || draws[used - 2] + draws[used - 1] !== first) {
              draws[used++] = i;
              draws[used++] = first;
              draws[used++] = 0;
            }
            draws[used - 1] += count;
          }
        if (used > 0 && !isSubmerged(app, eye)) queue.add(0, eye, 0, -FARTHEST);
      },
      drawBlended: () => draw(useRenderer(app).view),
    };
  };
}
