import { createProgramInfoFromProgram, type ProgramInfo } from 'twgl.js';
import { InputError } from '../core/errors.ts';
import type { Gpu } from './gpu.ts';
import { type AssembledShader, assembleShader, type Defines, type ShaderSource } from './shader.ts';

/** The uniform-buffer slot of the `Frame` block. Use higher ones for blocks of your own. */
export const FRAME_SLOT = 0;

export interface ProgramSetup {
  vertex: ShaderSource | ShaderSource[];
  fragment: ShaderSource | ShaderSource[];
  /** `VERTEX` or `FRAGMENT` is defined as well. */
  defines?: Defines;
  /** Uniform blocks and their slots. */
  blocks?: Record<string, number>;
}

export interface Program {
  readonly info: ProgramInfo;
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
  const info = createProgramInfoFromProgram(gl, handle);
  const setters = new Map<string, ((value: unknown) => void) | null>(Object.entries(info.uniformSetters));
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
