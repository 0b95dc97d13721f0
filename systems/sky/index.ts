import { mat4 } from 'gl-matrix';
import type { App } from '../../src/engine/app.ts';
import { drawFullscreen } from '../../src/gl/geometry.ts';
import { createProgram } from '../../src/gl/program.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import vertex from '../../src/render/shaders/fullscreen.vert';
import fragment from './sky.frag';

/** Fills whatever nothing else has covered, so list it after everything solid. */
export function sky(app: App): void {
  useRenderer(app).addPainter('sky', (gpu) => {
    const program = createProgram(gpu, { vertex, fragment });
    const clipToWorld = mat4.create();
    return {
      opaque(view) {
        gpu.gl.depthMask(false);
        program.use();
        program.set('u_clipToWorld', mat4.invert(clipToWorld, view.viewProjection));
        drawFullscreen(gpu);
      },
    };
  });
}
