/** The ground's heights and normals on the GPU, kept in step with edits. shaders/ground.glsl reads them. */

import { drawFullscreen } from '../gl/geometry.ts';
import { type Gpu, gpuResource } from '../gl/gpu.ts';
import { refreshMipmaps } from '../gl/mipmaps.ts';
import { createProgram } from '../gl/program.ts';
import { createTarget, createTexture, updateTexture } from '../gl/texture.ts';
import type { Ground } from '../ground/ground.ts';
import type { GridRect } from '../ground/heightfield.ts';
import { setPassState } from './painter.ts';
import vertex from './shaders/fullscreen.vert';
import fragment from './shaders/ground-normals.frag';

/** Call it in a painter's set-up, before making programs that include <ground>. */
export const shareGroundTextures = gpuResource((gpu: Gpu, ground: Ground): void => {
  const { gl } = gpu;
  const { columns: width, rows: height, heights: data, sizeX, sizeZ } = ground.field;
  const heights = createTexture(gpu, { format: gl.R32F, width, height, data, filter: gl.NEAREST });
  const normals = createTexture(gpu, { format: gl.RGB10_A2, width, height, mipmaps: true });
  Object.assign(gpu.shared, {
    u_heights: heights,
    u_groundNormals: normals,
    u_heightCells: Float32Array.of(width - 1, height - 1),
    // Normals lie on the heights' samples, whose first and last are on the terrain's edge.
    u_normalRect: Float32Array.of(0.5, 0.5, (width - 1) / width / sizeX, (height - 1) / height / sizeZ),
  });

  const program = createProgram(gpu, { vertex, fragment });
  const target = createTarget(gpu, normals);
  function deriveNormals({ left, top, right, bottom }: GridRect): void {
    setPassState(gl, 'prepare');
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(left - 1, top - 1, right - left + 3, bottom - top + 3);
    program.use();
    program.set('u_cellSize', [sizeX / (width - 1), sizeZ / (height - 1)]);
    drawFullscreen(gpu);
  }
  deriveNormals({ left: 1, top: 1, right: width - 2, bottom: height - 2 });
  gl.bindTexture(gl.TEXTURE_2D, normals);
  gl.generateMipmap(gl.TEXTURE_2D);

  gpu.onDispose(
    ground.heightsChanged.listen((rect) => {
      updateTexture(gpu, heights, gl.RED, ground.field.heights, width, rect);
      deriveNormals(rect);
      refreshMipmaps(gpu, normals, width, height, rect);
    }),
  );
});
