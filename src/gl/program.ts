/** Programs: compiling, errors by file and line, and uniforms that refuse a misspelt name. */
import { createUniformSetters, type ProgramInfo } from 'twgl.js';
import { InputError } from '../core/errors.ts';
import type { Gpu } from './gpu.ts';
import { type AssembledShader, assembleShader, type Defines, type ShaderSource } from './shader.ts';
import { useTextureUnits } from './texture-units.ts';

/** The uniform-buffer slot of the `Frame` block. Use higher ones for blocks of your own. */
export const FRAME_SLOT = 0;

type Setter = (value: unknown) => void;

export interface ProgramSetup {
  vertex: ShaderSource | ShaderSource[];
  fragment: ShaderSource | ShaderSource[];
  /** `VERTEX` or `FRAGMENT` is defined as well. */
  defines?: Defines;
  /** Uniform blocks and their slots. */
  blocks?: Record<string, number>;
}

export interface Program {
  readonly info: Pick<ProgramInfo, 'program' | 'uniformSetters'>;
  /** Makes it current and gives it the shared uniforms. */
  use(): void;
  /** Sets a uniform or binds a texture, on the current program. A name that is not in its source throws. */
  set(name: string, value: unknown): void;
}

export function createProgram(gpu: Gpu, { vertex, fragment, defines, blocks }: ProgramSetup): Program {
  const { gl } = gpu;
  const sources = [
    assembleShader([vertex].flat(), { ...defines, VERTEX: true }),
    assembleShader([fragment].flat(), { ...defines, FRAGMENT: true }),
  ];
  const handle = link(gpu, sources);
  for (const [name, slot] of Object.entries({ Frame: FRAME_SLOT, ...blocks })) {
    const index = gl.getUniformBlockIndex(handle, name);
    if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(handle, index, slot);
  }
  // Not twgl's whole ProgramInfo: each thing that it asks about waits for the GPU's process.
  const info = { program: handle, uniformSetters: createUniformSetters(gl, handle) };
  const setters = new Map<string, Setter | null>([
    ...Object.entries(info.uniformSetters).map(([name, send]) => [name, skippingRepeats(send)] as const),
    ...samplerSetters(gpu, handle),
  ]);
  const sharedNames = Object.keys(gpu.shared).filter((name) => setters.has(name));

  function set(name: string, value: unknown): void {
    const setter = setters.get(name);
    if (setter) setter(value);
    else if (setter === undefined) expectUnused(name);
  }

  /** The compiler drops uniforms that a variant never reads, which is no mistake; a misspelt name is. */
  function expectUnused(name: string): void {
    const word = new RegExp(`\\b${name}\\b`);
    if (!sources.some(({ code }) => word.test(code))) throw new Error(`No uniform is called ${name}`);
    setters.set(name, null);
  }

  return {
    info,
    set,
    use() {
      gl.useProgram(handle);
      for (let i = 0; i < sharedNames.length; i++) set(sharedNames[i], gpu.shared[sharedNames[i]]);
    },
  };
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
    const one: Setter = (texture) => bind(units[0], target, texture as WebGLTexture);
    const many: Setter = (textures) => {
      for (let i = 0; i < size; i++) bind(units[i], target, (textures as WebGLTexture[])[i] ?? null);
    };
    setters.push([name.replace('[0]', ''), name.endsWith('[0]') ? many : one]);
  }
  return setters;
}

function link(gpu: Gpu, sources: AssembledShader[]): WebGLProgram {
  const { gl } = gpu;
  const handle = gpu.own(gl.createProgram(), gl.deleteProgram);
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((type, index) => {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, sources[index].code);
    gl.compileShader(shader);
    gl.attachShader(handle, shader);
    return shader;
  });
  gl.linkProgram(handle);
  const linked = gl.getProgramParameter(handle, gl.LINK_STATUS);
  const logs = linked ? [] : shaders.map((shader, index) => sources[index].explain(gl.getShaderInfoLog(shader) ?? ''));
  for (const shader of shaders) gl.deleteShader(shader);
  if (!linked)
    throw new InputError(`A shader did not compile.\n${logs.join('\n').trim() || gl.getProgramInfoLog(handle)}`);
  return handle;
}
