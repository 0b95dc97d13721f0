/** The functions that set a program's uniforms and bind its textures, and send only what has changed. */
import { createUniformSetters } from 'twgl.js';
import type { Gpu } from './gpu.ts';
import { useTextureUnits } from './texture-units.ts';

export type Setter = (value: unknown) => void;

/** By name, for each uniform that the compiler kept. */
export function createSetters(gpu: Gpu, handle: WebGLProgram): Map<string, Setter> {
  const plain = Object.entries(createUniformSetters(gpu.gl, handle));
  return new Map([
    ...plain.map(([name, send]) => [name, skippingRepeats(send)] as const),
    ...samplerSetters(gpu, handle),
  ]);
}

/** A program keeps its uniforms, so a number, a flag or a Float32Array that it already holds is not sent again. */
function skippingRepeats(send: Setter): Setter {
  let held: unknown;
  let heldArray: Float32Array | undefined;
  return (value) => {
    if (typeof value !== 'object') {
      if (value === held) return;
      heldArray = undefined;
    } else if (!(value instanceof Float32Array)) heldArray = undefined;
    else if (heldArray?.length !== value.length) heldArray = value.slice();
    else if (!copyChanges(heldArray, value)) return;
    held = value;
    send(value);
  };
}

/** Returns whether there were any. */
function copyChanges(out: Float32Array, values: Float32Array): boolean {
  let changed = false;
  for (let i = 0; i < out.length; i++) {
    changed ||= out[i] !== values[i];
    out[i] = values[i];
  }
  return changed;
}

/** In place of twgl's, which bind every texture again each time. */
function samplerSetters(gpu: Gpu, handle: WebGLProgram): [string, Setter][] {
  const { gl } = gpu;
  const targets = new Map<GLenum, GLenum>([
    [gl.SAMPLER_2D, gl.TEXTURE_2D],
    [gl.INT_SAMPLER_2D, gl.TEXTURE_2D],
    [gl.UNSIGNED_INT_SAMPLER_2D, gl.TEXTURE_2D],
    [gl.SAMPLER_2D_SHADOW, gl.TEXTURE_2D],
    [gl.SAMPLER_2D_ARRAY, gl.TEXTURE_2D_ARRAY],
    [gl.UNSIGNED_INT_SAMPLER_2D_ARRAY, gl.TEXTURE_2D_ARRAY],
    [gl.SAMPLER_2D_ARRAY_SHADOW, gl.TEXTURE_2D_ARRAY],
    [gl.SAMPLER_3D, gl.TEXTURE_3D],
    [gl.SAMPLER_CUBE, gl.TEXTURE_CUBE_MAP],
  ]);
  const { assign, bind } = useTextureUnits(gpu);
  const taken = new Set<number>();
  const setters: [string, Setter][] = [];
  gl.useProgram(handle);
  for (let index = gl.getProgramParameter(handle, gl.ACTIVE_UNIFORMS) - 1; index >= 0; index--) {
    const { name, type, size } = gl.getActiveUniform(handle, index) as WebGLActiveInfo;
    const target = targets.get(type);
    if (!target) continue;
    const units = Array.from({ length: size }, (_, element) => assign(name + element, taken));
    gl.uniform1iv(gl.getUniformLocation(handle, name), units);
    const [first] = units;
    const one: Setter = (texture) => bind(first, target, texture as WebGLTexture);
    const many: Setter = (textures) => {
      for (let i = 0; i < size; i++) bind(units[i], target, (textures as WebGLTexture[])[i] ?? null);
    };
    setters.push([name.replace('[0]', ''), name.endsWith('[0]') ? many : one]);
  }
  return setters;
}
