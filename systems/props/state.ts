/** Sets up GL for one pass of a material. src/gl drops whatever is already so. */
import type { Gpu } from '../../src/gl/gpu.ts';
import type { Program } from '../../src/gl/program.ts';

export interface Switches {
  doubleSided: boolean;
  /** Draws only on what an earlier pass of the same triangles left. */
  depthEqual: boolean;
  /** Left out to replace what is there. */
  blend?: readonly [GLenum, GLenum];
}

/** All that a draw needs besides its triangles and the `inputs`. */
export interface DrawPass extends Switches {
  program: Program;
  uniforms: { name: string; value: unknown }[];
}

export interface DrawState {
  /** The uniforms that differ between views, then those that differ between draws. */
  readonly inputs: { u_list: unknown; u_instances: unknown; u_leastCover: number; u_mirrored: number; u_skip: number };
  /** Call for each view, and whenever other painters have run. */
  begin(): void;
  apply(pass: DrawPass): void;
}

/** Keeps the uniforms that the compiler kept. */
export function createPass(program: Program, values: Record<string, unknown>, switches: Switches): DrawPass {
  const uniforms = Object.entries(values)
    .filter(([name]) => name in program.info.uniformSetters)
    .map(([name, value]) => ({ name, value }));
  return {
    program,
    uniforms,
    doubleSided: switches.doubleSided,
    depthEqual: switches.depthEqual,
    blend: switches.blend,
  };
}

export function createDrawState({ gl }: Gpu): DrawState {
  const inputs = { u_list: null, u_instances: null, u_leastCover: 0, u_mirrored: 0, u_skip: 0 };
  let last: DrawPass | undefined;

  function use(program: Program): void {
    program.use();
    program.set('u_list', inputs.u_list);
    program.set('u_instances', inputs.u_instances);
    if ('u_leastCover' in program.info.uniformSetters) program.set('u_leastCover', inputs.u_leastCover);
  }

  function switchTo({ program, uniforms, doubleSided, depthEqual, blend }: DrawPass): void {
    if (program !== last?.program) use(program);
    gl[doubleSided ? 'disable' : 'enable'](gl.CULL_FACE);
    gl[blend ? 'enable' : 'disable'](gl.BLEND);
    if (blend) gl.blendFunc(blend[0], blend[1]);
    gl.depthFunc(depthEqual ? gl.EQUAL : gl.LEQUAL);
    for (let i = 0; i < uniforms.length; i++) program.set(uniforms[i].name, uniforms[i].value);
  }

  return {
    inputs,
    begin() {
      last = undefined;
    },
    apply(pass) {
      if (pass !== last) switchTo(pass);
      last = pass;
      gl.frontFace(inputs.u_mirrored ? gl.CW : gl.CCW);
      pass.program.set('u_mirrored', inputs.u_mirrored);
      pass.program.set('u_skip', inputs.u_skip);
    },
  };
}
