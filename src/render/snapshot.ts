import { type Gpu, gpuResource } from '../gl/gpu.ts';
import { createTexture } from '../gl/texture.ts';

/** Returns a function that copies the picture so far into a texture. The canvas must be the bound framebuffer. */
export const useSnapshot = gpuResource((gpu: Gpu): (() => WebGLTexture) => {
  const { gl } = gpu;
  let texture: WebGLTexture | null = null;
  let [width, height] = [0, 0];
  return () => {
    if (!texture || width !== gl.drawingBufferWidth || height !== gl.drawingBufferHeight) {
      gpu.release(texture);
      [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
      texture = createTexture(gpu, { format: gl.RGB8, width, height });
    }
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, width, height);
    return texture;
  };
});
