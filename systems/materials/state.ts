/** Sets up GL for one pass of a material. src/gl skips redundant calls. */
import { type Gpu, gpuResource } from '../../src/gl/gpu.ts';
import type { Program } from '../../src/gl/program.ts';
import { setEnabled } from '../../src/gl/state.ts';
import type { Setter } from '../../src/gl/uniforms.ts';
import { useMirrors } from '../reflections/mirrors.ts';

export interface RenderState {
  doubleSided: boolean;
  /**
   * `equal` draws only where the same program wrote depth: two programs need not agree to the last bit, since Direct3D
   * ignores `invariant`. So an `overlay`, which goes on top of another program's triangles, is pulled toward the eye,
   * and an `underlay`, which writes depth for another program to draw over, is pushed away.
   */
  depth: 'write' | 'test' | 'equal' | 'overlay' | 'underlay';
  /** Undefined for no blending. */
  blend: readonly [GLenum, GLenum] | undefined;
  writesColor: boolean;
  alphaToCoverage: boolean;
}

const OFFSETS = { write: 0, test: 0, equal: 0, overlay: -1, underlay: 1 };

/** A uniform's value, which may be replaced, as a texture is by one of another size. */
export interface Slot<T = unknown> {
  value: T;
}

/** All that a draw needs besides its mesh. */
export interface DrawPass extends RenderState {
  program: Program;
  uniforms: Record<string, Slot>;
  /** For the uniforms that the compiler kept. Made at the first draw, because asking waits for the compiler. */
  setters: { set: Setter; slot: Slot }[] | undefined;
}

export interface DrawState {
  /** Returns the program, which is then ready for the mesh's own uniforms. */
  apply(pass: DrawPass): Program;
  /** Call it before another painter runs. */
  end(): void;
}

export function createPass(program: Program, uniforms: DrawPass['uniforms'], state: Partial<RenderState>): DrawPass {
  const { doubleSided = true, depth = 'write', blend, writesColor = true, alphaToCoverage = false } = state;
  return { program, uniforms, setters: undefined, doubleSided, depth, blend, writesColor, alphaToCoverage };
}

function settersOf({ program, uniforms }: DrawPass): NonNullable<DrawPass['setters']> {
  return Object.entries(uniforms).flatMap(([name, slot]) => {
    const set = program.setter(name);
    return set ? [{ set, slot }] : [];
  });
}

export const useDrawState = gpuResource((gpu: Gpu): DrawState => {
  const { gl } = gpu;
  const mirrors = useMirrors(gpu);
  let last: DrawPass | undefined;

  /** These two are left alone until a pass asks, since shadow passes have an offset of their own. */
  function setRareState(writesColor: boolean, depth: RenderState['depth']): void {
    if (writesColor !== (last?.writesColor ?? true)) gl.colorMask(writesColor, writesColor, writesColor, writesColor);
    const away = OFFSETS[depth];
    if (away === OFFSETS[last?.depth ?? 'write']) return;
    setEnabled(gl, gl.POLYGON_OFFSET_FILL, away !== 0);
    if (away !== 0) gl.polygonOffset(away * 0.25, away * 8);
  }

  return {
    apply(pass) {
      const { program, blend, depth } = pass;
      if (pass === last) return program;
      if (program !== last?.program) program.use();
      mirrors.areDrawn ||= program.setter('u_surroundings') !== undefined;
      pass.setters ??= settersOf(pass);
      for (let i = 0; i < pass.setters.length; i++) pass.setters[i].set(pass.setters[i].slot.value);
      setEnabled(gl, gl.CULL_FACE, !pass.doubleSided);
      setEnabled(gl, gl.SAMPLE_ALPHA_TO_COVERAGE, pass.alphaToCoverage);
      setEnabled(gl, gl.BLEND, blend !== undefined);
      if (blend) gl.blendFunc(blend[0], blend[1]);
      gl.depthFunc(depth === 'equal' ? gl.EQUAL : gl.LEQUAL);
      gl.depthMask(depth === 'write' || depth === 'underlay');
      setRareState(pass.writesColor, depth);
      last = pass;
      return program;
    },
    end() {
      setRareState(true, 'write');
      last = undefined;
    },
  };
});
