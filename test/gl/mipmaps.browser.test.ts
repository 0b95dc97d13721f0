import { expect, test } from 'vitest';
import { createGpu, openContext } from '../../src/gl/gpu.ts';
import { refreshMipmaps } from '../../src/gl/mipmaps.ts';
import { createTarget, createTexture, updateTexture } from '../../src/gl/texture.ts';

test.each([
  [128, 128],
  [129, 65],
])('refreshing a rectangle of a %i×%i texture gives what generating every level gives', (width, height) => {
  const gpu = createGpu(openContext(document.createElement('canvas')));
  const { gl } = gpu;
  const data = new Uint8Array(width * height * 4).fill(20);
  const create = () => createTexture(gpu, { format: gl.RGBA8, width, height, data, mipmaps: true });
  const edited = create();
  const rect = { left: 90, top: 31, right: width - 3, bottom: 60 };
  for (let y = rect.top; y <= rect.bottom; y++)
    data.fill(220, (y * width + rect.left) * 4, (y * width + rect.right + 1) * 4);
  updateTexture(gpu, edited, gl.RGBA, data, width, rect);
  refreshMipmaps(gpu, edited, width, height, rect);
  const whole = create();

  createTarget(gpu, whole);
  for (let level = 1; level <= 5; level++) {
    const [ours, theirs] = [edited, whole].map((texture) => {
      const pixels = new Uint8Array((width >> level) * (height >> level) * 4);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, level);
      gl.readPixels(0, 0, width >> level, height >> level, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return pixels;
    });
    expect(Math.max(...ours)).toBeGreaterThan(100);
    expect(Math.max(...ours.map((value, i) => Math.abs(value - theirs[i])))).toBeLessThanOrEqual(2);
  }
  expect(gl.getError()).toBe(gl.NO_ERROR);
  gpu.dispose();
});
