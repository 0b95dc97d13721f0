/** What the opaque and blended passes draw into, and the copies of it that shaders/scene.glsl reads. */
import { type Gpu, gpuName, gpuResource } from '../gl/gpu.ts';
import { attachSamples, createTarget, createTexture } from '../gl/texture.ts';
import type { SceneInput } from './painter.ts';

export interface SceneTarget {
  /** Whether this device can hold light beyond white. */
  readonly hasFloats: boolean;
  readonly samples: number;
  /** Binds it, at this size. It holds linear light or, if not, display colours. */
  begin(width: number, height: number, isLinear: boolean): void;
  /** `willFill` says that every pixel will be coloured anyway. */
  clear(willFill: boolean): void;
  /** Brings a copy up to date, unless it has been since `changed`. It leaves the scene bound. */
  read(input: SceneInput): void;
  changed(input: SceneInput): void;
  /** Resolves display colours straight into the canvas, whose format is also RGB8. */
  show(): void;
  /** Spares a tiled GPU from writing the samples to memory. */
  discard(): void;
}

/** The smallest float format that takes so many samples. */
export function floatFormat(gl: WebGL2RenderingContext, samples: number): GLenum | undefined {
  const formats: GLenum[] = [];
  if (gl.getExtension('EXT_color_buffer_float')) formats.push(gl.R11F_G11F_B10F, gl.RGBA16F);
  else if (gl.getExtension('EXT_color_buffer_half_float')) formats.push(gl.RGBA16F);
  return formats.find(
    (format) => (gl.getInternalformatParameter(gl.RENDERBUFFER, format, gl.SAMPLES)?.[0] ?? 0) >= samples,
  );
}

/** The renderer makes it. A painter asks for it with the Gpu alone. */
export const useSceneTarget = gpuResource((gpu: Gpu, samples: number = 0): SceneTarget => {
  const { gl, shared } = gpu;
  const floats = floatFormat(gl, samples);
  // Clearing can cost these 6% of a frame. A tiled GPU, as in phones and Macs, would pay for not clearing.
  const paysForClears = /NVIDIA/.test(gpuName(gl));
  const attachments = [gl.COLOR_ATTACHMENT0, gl.DEPTH_ATTACHMENT];
  const framebuffer = gpu.own(gl.createFramebuffer(), gl.deleteFramebuffer);
  const [color, depth] = [
    { uniform: 'u_sceneColor', mask: gl.COLOR_BUFFER_BIT, filter: gl.LINEAR },
    { uniform: 'u_sceneDepth', mask: gl.DEPTH_BUFFER_BIT, filter: gl.NEAREST },
  ].map((plane, index) => ({
    ...plane,
    attachment: attachments[index],
    format: 0,
    copy: null as WebGLFramebuffer | null,
    isFresh: false,
  }));
  type Plane = typeof color;
  const planes = { color, depth };
  const sized: object[] = [];
  let [width, height] = [0, 0];
  Object.assign(shared, { u_sceneColor: null, u_sceneDepth: null, u_sceneIsLinear: false, u_scenePixel: null });

  function allocate(plane: Plane, format: GLenum): void {
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    sized.push(attachSamples(gpu, format, samples, width, height));
    plane.format = format;
    plane.copy = shared[plane.uniform] = null;
  }

  function createCopy({ uniform, format, filter, attachment }: Plane): WebGLFramebuffer {
    const texture = createTexture(gpu, { format, width, height, filter });
    const copy = createTarget(gpu, texture, undefined, attachment);
    shared[uniform] = texture;
    sized.push(texture, copy);
    return copy;
  }

  function resolveInto(target: WebGLFramebuffer | null, { mask }: Plane): void {
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, target);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, mask, gl.NEAREST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  }

  return {
    hasFloats: floats !== undefined,
    samples,
    begin(newWidth, newHeight, isLinear) {
      const format = isLinear && floats ? floats : gl.RGB8;
      if (newWidth !== width || newHeight !== height || format !== color.format) {
        for (const object of sized.splice(0)) gpu.release(object);
        [width, height] = [newWidth, newHeight];
        shared.u_scenePixel = Float32Array.of(1 / width, 1 / height);
        allocate(color, format);
        allocate(depth, gl.DEPTH_COMPONENT24);
      }
      shared.u_sceneIsLinear = isLinear;
      color.isFresh = depth.isFresh = false;
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.viewport(0, 0, width, height);
    },
    clear(willFill) {
      gl.depthMask(true);
      gl.clear(gl.DEPTH_BUFFER_BIT | (willFill && paysForClears ? 0 : gl.COLOR_BUFFER_BIT));
    },
    read(input) {
      const plane = planes[input];
      if (plane.isFresh) return;
      plane.isFresh = true;
      plane.copy ??= createCopy(plane);
      resolveInto(plane.copy, plane);
    },
    show: () => resolveInto(null, color),
    changed(input) {
      planes[input].isFresh = false;
    },
    discard() {
      // The browser would clear what was discarded.
      if (paysForClears) return;
      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.invalidateFramebuffer(gl.FRAMEBUFFER, attachments);
    },
  };
});
