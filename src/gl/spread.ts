/** Work on the GPU that would stop the picture if it were done in one frame. */
import { sleep } from '../util/deferred.ts';
import type { Gpu } from './gpu.ts';

/** How long steps run before a frame may. */
const SLICE_MILLISECONDS = 8;

/** Steps of such work. Each sets all the GL state that it needs, and may yield something to wait for. */
export type Steps<T = void> = Generator<Promise<unknown> | undefined, T>;

export function atOnce<T>(steps: Steps<T>): T {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Runs the steps between frames once play has started, and until then all at once. It ends with the Gpu. */
export function spread(gpu: Gpu, steps: Steps): Promise<void> | undefined {
  async function inTurn(): Promise<void> {
    await sleep(0);
    for (let began = performance.now(); gpu.track && !gpu.gl.isContextLost(); ) {
      const { done, value } = steps.next();
      if (done) return;
      if (!value && performance.now() - began < SLICE_MILLISECONDS) continue;
      await (value ?? sleep(0));
      began = performance.now();
    }
  }
  if (gpu.track) return gpu.track(inTurn());
  atOnce(steps);
  return undefined;
}

/** Reads the corner of the bound target, without waiting for the GPU once play has started. */
export function* readTarget(gpu: Gpu, side: number): Steps<Uint8Array> {
  const { gl } = gpu;
  const texels = new Uint8Array(side * side * 4);
  if (!gpu.track) {
    gl.readPixels(0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, texels);
    return texels;
  }
  const buffer = gpu.own(gl.createBuffer(), gl.deleteBuffer, texels.length);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.bufferData(gl.PIXEL_PACK_BUFFER, texels.length, gl.STREAM_READ);
  gl.readPixels(0, 0, side, side, gl.RGBA, gl.UNSIGNED_BYTE, 0);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  const fence = gpu.own(gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0), gl.deleteSync) as WebGLSync;
  gl.flush();
  while (gl.clientWaitSync(fence, 0, 0) === gl.TIMEOUT_EXPIRED) yield sleep(0);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
  gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, texels);
  gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
  [buffer, fence].forEach(gpu.release);
  return texels;
}
