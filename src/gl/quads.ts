import { drawTriangles } from './geometry.ts';
import type { Gpu } from './gpu.ts';

/** Draws two-sided squares with no buffers. The vertex shader places them, by `gl_InstanceID` and `#include <quad>`. */
export function drawQuads(gpu: Gpu, count: number): void {
  gpu.gl.disable(gpu.gl.CULL_FACE);
  gpu.gl.bindVertexArray(null);
  drawTriangles(gpu, 6, count);
}
