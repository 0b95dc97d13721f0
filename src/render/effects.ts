/** Joins every post effect and the tone map into one shader: a pass of its own would cost more than most effects do. */
import type { Gpu } from '../gl/gpu.ts';
import { createProgram, type Program } from '../gl/program.ts';
import type { ShaderSource } from '../gl/shader.ts';
import type { PostEffect } from './painter.ts';
import finish from './shaders/finish.frag';
import vertex from './shaders/fullscreen.vert';

/** Each effect calls its function `effect`, so a macro numbers them. */
export function compileEffects(gpu: Gpu, effects: PostEffect[]): Program {
  const numbered = effects.flatMap(({ shader }, index): ShaderSource[] => [
    ...shader.includes,
    { file: 'effects', code: `#undef effect\n#define effect effect${index}`, includes: [] },
    shader,
  ]);
  const EFFECTS = effects.map((_, index) => `light = effect${index}(light, v_uv);`).join(' ');
  return createProgram(gpu, { vertex, fragment: [...numbered, finish], defines: { EFFECTS } });
}

/** Draws the scene to the canvas, through the effects and the tone map. */
export interface Finisher {
  readonly program: Program;
  readonly hasEffects: boolean;
  draw(): void;
}

export function finisher(gpu: Gpu, effects: PostEffect[]): Finisher {
  const { gl } = gpu;
  const program = compileEffects(gpu, effects);
  function draw(): void {
    program.use();
    for (let i = 0; i < effects.length; i++) effects[i].bind?.(program);
    // Not counted: the frame's draws are its painters'.
    gl.bindVertexArray(null);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
  }
  return { program, hasEffects: effects.length > 0, draw };
}
