/**
 * Programs, with errors by file and line, and uniforms that refuse a misspelt name.
 * Making one only starts its compilation, so those that are made together compile together. The first of them to be used
 * waits for all: once one has been drawn with, a question about another would wait for the driver's second compilation too.
 * In play (see `Gpu.track`) each is finished between frames, as the driver is done with it, and painters wait for `isReady`.
 */
import { sleep } from '../util/deferred.ts';
import { InputError } from '../util/errors.ts';
import { type Gpu, gpuResource } from './gpu.ts';
import { type AssembledShader, assembleShader, type Defines, type ShaderSource } from './shader.ts';
import { createSetters, type Setter } from './uniforms.ts';

/** The uniform-buffer slot of the `Frame` block. Use higher ones for blocks of your own. */
export const FRAME_SLOT = 0;
/** Those of the live lights: the last that WebGL2 promises. */
export const LIGHT_SLOTS = { LightPlaces: 20, LightColors: 21, LightCones: 22, LightGrid: 23 };

/** A shader that this device will not compile. */
export class ShaderError extends InputError {}

export interface ProgramSetup {
  vertex: ShaderSource | ShaderSource[];
  fragment: ShaderSource | ShaderSource[];
  /** `VERTEX` or `FRAGMENT` is defined as well. */
  defines?: Defines;
  /** Uniform blocks and their slots. */
  blocks?: Record<string, number>;
}

/** A compiled pair of shaders. */
export interface Program {
  readonly handle: WebGLProgram;
  /** False while it compiles in the background. `use` would stop the frame until that is done. */
  readonly isReady: boolean;
  /** Makes it current and gives it the shared uniforms. Throws a ShaderError if it did not compile. */
  use(): void;
  /** Sets a uniform or binds a texture, on the current program. A name that is not in its source throws. */
  set(name: string, value: unknown): void;
  /** `set` with the name looked up once, or undefined if the compiler kept no such uniform. Ask after `use`. */
  setter(name: string): Setter | undefined;
}

/** Of KHR_parallel_shader_compile. */
const COMPLETION_STATUS = 0x91b1;
const POLLING_MILLISECONDS = 10;

/** The `finish` of each program that has not had it, and its wait in the background if it has one. */
const useUnfinished = gpuResource(() => new Map<() => void, Promise<void> | undefined>());

/** Resolves when every program made so far `isReady`. Undefined if they all are. */
export function compiled(gpu: Gpu): Promise<unknown> | undefined {
  const unfinished = useUnfinished(gpu);
  return gpu.track && unfinished.size > 0 ? Promise.all(unfinished.values()) : undefined;
}

/** Waits for every program that has been made. */
export function finishPrograms(gpu: Gpu): void {
  for (const finish of useUnfinished(gpu).keys()) finish();
}

/** Compiles a vertex and a fragment shader. An error names its file and line. */
export function createProgram(gpu: Gpu, { vertex, fragment, defines, blocks }: ProgramSetup): Program {
  const { gl, shared } = gpu;
  const sources = [
    assembleShader([vertex].flat(), { ...gpu.defines, ...defines, VERTEX: true }),
    assembleShader([fragment].flat(), { ...gpu.defines, ...defines, FRAGMENT: true }),
  ];
  const handle = gpu.own(gl.createProgram(), gl.deleteProgram);
  const awaitLink = startLinking(gpu, handle, sources);
  let setters = new Map<string, Setter | null>();
  let sharing: { name: string; set: Setter }[] = [];
  let isUsed = false;
  let failure: ShaderError | undefined;
  const unfinished = useUnfinished(gpu);
  unfinished.set(finish, gpu.track?.(finishWhenLinked()));

  async function finishWhenLinked(): Promise<void> {
    // A lost context gives true.
    do await sleep(POLLING_MILLISECONDS);
    while (gpu.track && !gl.getProgramParameter(handle, COMPLETION_STATUS));
    if (gpu.track) finish();
  }

  function finish(): void {
    if (!unfinished.delete(finish)) return;
    failure = awaitLink();
    if (failure) return;
    for (const [name, slot] of Object.entries({ Frame: FRAME_SLOT, ...LIGHT_SLOTS, ...blocks })) {
      const index = gl.getUniformBlockIndex(handle, name);
      if (index !== gl.INVALID_INDEX) gl.uniformBlockBinding(handle, index, slot);
    }
    const found = createSetters(gpu, handle);
    setters = found;
    sharing = [...found].filter(([name]) => name in shared).map(([name, set]) => ({ name, set }));
  }

  /** The compiler drops uniforms that a variant never reads, which is no mistake; a misspelt name is. */
  function expectUnused(name: string): void {
    if (!isUsed) throw new Error(`Call use() on a program before setting ${name}`);
    const word = new RegExp(`\\b${name}\\b`);
    if (!sources.some(({ code }) => word.test(code))) throw new Error(`No uniform is called ${name}`);
    setters.set(name, null);
  }

  return {
    handle,
    get isReady() {
      return isUsed || !gpu.track || !unfinished.has(finish);
    },
    use() {
      if (!isUsed && !gpu.track) finishPrograms(gpu);
      else if (!isUsed) finish();
      if (failure) throw failure;
      isUsed = true;
      gl.useProgram(handle);
      for (let i = 0; i < sharing.length; i++) sharing[i].set(shared[sharing[i].name]);
    },
    set(name, value) {
      const setter = setters.get(name);
      if (setter) setter(value);
      else if (setter === undefined) expectUnused(name);
    },
    setter: (name) => setters.get(name) ?? undefined,
  };
}

/** Returns the function that waits for the end, and returns what went wrong. */
function startLinking(gpu: Gpu, handle: WebGLProgram, sources: AssembledShader[]): () => ShaderError | undefined {
  const { gl } = gpu;
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((type, index) => {
    const shader = gpu.own(gl.createShader(type) as WebGLShader, gl.deleteShader);
    gl.shaderSource(shader, sources[index].code);
    gl.compileShader(shader);
    gl.attachShader(handle, shader);
    return shader;
  });
  gl.linkProgram(handle);
  gl.flush();
  return () => {
    if (gl.getProgramParameter(handle, gl.LINK_STATUS)) return undefined;
    const logs = shaders.map((shader, index) => sources[index].explain(gl.getShaderInfoLog(shader) ?? ''));
    return new ShaderError(`A shader did not compile.\n${logs.join('\n').trim() || gl.getProgramInfoLog(handle)}`);
  };
}
