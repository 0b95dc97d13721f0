import { onTestFinished } from 'vitest';
import { aimCamera } from '../../components/camera.ts';
import { useCamera } from '../../src/engine/camera.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import { testApp } from './app.ts';

/** Lighting with no haze or clouds, for comparing pixels with arithmetic. */
export const clearDay = (sun = {}, sky = {}) => [{ name: 'day', sun, sky: { clouds: 0, ...sky }, visibility: 1e9 }];

/** A test app on a small canvas, with its assets loaded. It is disposed when the test ends. */
export async function drawnApp({ width = 128, height = 96, shadows = false, ...setup } = {}) {
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.style.cssText = `position:fixed;left:0;top:0;width:${width}px;height:${height}px`;
  const app = await testApp({ ...setup, canvas });
  const renderer = useRenderer(app);
  renderer.shadows = shadows;
  // Small shadow maps keep the software renderer quick.
  renderer.quality = { ...renderer.quality, shadowSize: 512 };
  const gl = canvas.getContext('webgl2');
  const loser = gl.getExtension('WEBGL_lose_context');
  onTestFinished(() => {
    app.dispose();
    canvas.remove();
    if (!gl.isContextLost()) loser.loseContext();
  });
  await app.assets.settled();

  return {
    app,
    renderer,
    gl,
    look: (eye, target) => aimCamera(useCamera(app), eye, target),

    /** Draws a frame. `at(x, y)` is [r, g, b] from the top left. */
    snap(seconds = 0) {
      app.step(seconds);
      const data = new Uint8Array(width * height * 4);
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, data);
      const error = gl.getError();
      if (error) throw new Error(`GL error 0x${error.toString(16)}`);
      const at = (x, y) => [0, 1, 2].map((c) => data[((height - 1 - Math.floor(y)) * width + Math.floor(x)) * 4 + c]);
      return { width, height, data, at, centre: at(width / 2, height / 2) };
    },

    async loseAndRestoreContext() {
      const next = (name) => new Promise((resolve) => canvas.addEventListener(name, resolve, { once: true }));
      const lost = next('webglcontextlost');
      loser.loseContext();
      await lost;
      app.step(0);
      await new Promise((resolve) => setTimeout(resolve));
      const restored = next('webglcontextrestored');
      loser.restoreContext();
      await restored;
    },
  };
}

/** Peak signal-to-noise ratio of two snaps, in decibels. */
export function psnr(a, b) {
  let sum = 0;
  for (let i = 0; i < a.data.length; i++) if (i % 4 < 3) sum += (a.data[i] - b.data[i]) ** 2;
  return 10 * Math.log10(255 ** 2 / (sum / (a.data.length * 0.75)));
}
