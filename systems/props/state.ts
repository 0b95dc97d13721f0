/**
 * Sets up GL for a draw with as few calls as it can, which is most of what props cost the CPU. A uniform or
 * switch is sent only when it differs from the last.
 */
import type { Gpu } from '../../src/gl/gpu.ts';
import type { Program } from '../../src/gl/program.ts';

/** Holds a value, and sends it to GL when it changes. Values are compared by identity. */
class Slot<T = unknown> {
  held: T | undefined = undefined;
  private readonly send: (value: T) => void;

  constructor(send: (value: T) => void) {
    this.send = send;
  }

  set(value: T): void {
    if (value !== this.held) this.send(value);
    this.held = value;
  }
}

export interface Switches {
  doubleSided: boolean;
  /** Draws only on what an earlier pass of the same triangles left. */
  depthEqual: boolean;
  /** Left out to replace what is there. */
  blend?: readonly [GLenum, GLenum];
}

/** All that a draw needs besides its triangles. A binding with no `value` takes one from `inputs` or `gpu.shared`. */
export interface DrawPass extends Switches {
  program: WebGLProgram;
  bindings: { name: string; slot: Slot; value: unknown }[];
}

export interface DrawState {
  /** The uniforms that differ between views or draws. */
  readonly inputs: { u_list: unknown; u_instances: unknown; u_mirrored: number; u_skip: number; u_leastCover: number };
  createPass(program: Program, uniforms: Record<string, unknown>, switches: Switches): DrawPass;
  /** Forgets what is bound, since other painters have run. */
  begin(): void;
  apply(pass: DrawPass): void;
}

export function createDrawState(gpu: Gpu): DrawState {
  const { gl } = gpu;
  const inputs = { u_list: null, u_instances: null, u_mirrored: 0, u_skip: 0, u_leastCover: 0 };
  const toggle = (capability: GLenum, on: boolean): void => (on ? gl.enable(capability) : gl.disable(capability));
  const program = new Slot<WebGLProgram>((handle) => gl.useProgram(handle));
  const mirrored = new Slot<number>((isMirrored) => gl.frontFace(isMirrored ? gl.CW : gl.CCW));
  const doubleSided = new Slot<boolean>((on) => toggle(gl.CULL_FACE, !on));
  const depthEqual = new Slot<boolean>((on) => gl.depthFunc(on ? gl.EQUAL : gl.LEQUAL));
  const blend = new Slot<Switches['blend'] | null>((factors) => {
    toggle(gl.BLEND, Boolean(factors));
    if (factors) gl.blendFunc(factors[0], factors[1]);
  });
  const forgotten: { held: unknown }[] = [program, mirrored, doubleSided, depthEqual, blend];
  const programSlots = new Map<Program, Map<string, Slot>>();
  const arrays = new Map<string, Float32Array>();

  /** A slot for each uniform that the compiler kept. */
  function findSlots({ info, set }: Program): Map<string, Slot> {
    return new Map(Object.keys(info.uniformSetters).map((name) => [name, new Slot((value) => set(name, value))]));
  }

  /** Equal arrays become one, so that a slot can tell. */
  function interned(value: unknown): unknown {
    if (!(value instanceof Float32Array)) return value;
    if (!arrays.has(value.join())) arrays.set(value.join(), value);
    return arrays.get(value.join());
  }

  return {
    inputs,
    createPass(source, uniforms, switches) {
      const slots = programSlots.get(source) ?? findSlots(source);
      programSlots.set(source, slots);
      const bindings = [...slots].map(([name, slot]) => ({ name, slot, value: interned(uniforms[name]) }));
      return { ...switches, program: source.info.program, bindings };
    },
    begin() {
      for (let i = 0; i < forgotten.length; i++) forgotten[i].held = undefined;
    },
    apply(pass) {
      program.set(pass.program);
      mirrored.set(inputs.u_mirrored);
      doubleSided.set(pass.doubleSided);
      depthEqual.set(pass.depthEqual);
      blend.set(pass.blend ?? null);
      for (let i = 0; i < pass.bindings.length; i++) {
        const { name, slot, value } = pass.bindings[i];
        const wanted = value ?? gpu.shared[name] ?? inputs[name as keyof typeof inputs];
        // Texture units are shared between programs, and keep their own record.
        if (wanted instanceof WebGLTexture) slot.held = undefined;
        slot.set(wanted);
      }
    },
  };
}
