/** The pass that turns records into a texture of bone matrices. */
import type { Figure } from '../../src/core/character/figure.ts';
import { DATA_WIDTH } from '../../src/core/data-texture.ts';
import { drawFullscreen } from '../../src/gl/geometry.ts';
import { type Gpu, gpuResource } from '../../src/gl/gpu.ts';
import { createProgram } from '../../src/gl/program.ts';
import { createTarget, createTexture } from '../../src/gl/texture.ts';
import vertex from '../../src/render/shaders/fullscreen.vert';
import fragment from './pose.frag';
import type { Records } from './records.ts';
import { createDataTexture } from './texels.ts';

export interface PosePass {
  /** Three layers, a row of the matrix in each. The texel of a bone is at `bone * characters + character`. */
  bones: WebGLTexture | null;
  run(records: Records): void;
}

/** Room for about a hundred characters, so that a gathering crowd makes no new textures. */
const LEAST_ROWS = 4;

const usePoseProgram = gpuResource((gpu) => createProgram(gpu, { vertex, fragment, defines: { DATA_WIDTH } }));

function skeletonTexels({ skeleton, joints, bones }: Figure): Float32Array {
  const links = [...skeleton.parents].flatMap((parent, node) => [parent, joints.upperBody[node], 0, 0]);
  const binds = bones.flatMap(({ node, inverseBind }) => [
    ...[node, 0, 0, 0],
    ...[0, 1, 2].flatMap((row) => [0, 4, 8, 12].map((column) => inverseBind[column + row])),
  ]);
  return new Float32Array([...links, ...binds]);
}

export function createPosePass(gpu: Gpu, figure: Figure): PosePass {
  const { gl } = gpu;
  const program = usePoseProgram(gpu);
  const frames = createDataTexture(gpu, gl.RGBA32F, 4, figure.animation.poses);
  const skeleton = createDataTexture(gpu, gl.RGBA32F, 4, skeletonTexels(figure));
  let target: WebGLFramebuffer | null = null;
  let height = 0;

  function grow(rows: number): void {
    gpu.release(pass.bones);
    gpu.release(target);
    height = Math.max(Math.ceil(rows * 1.25), LEAST_ROWS);
    pass.bones = createTexture(gpu, { format: gl.RGBA32UI, width: DATA_WIDTH, height, layers: 3, filter: gl.NEAREST });
    target = createTarget(gpu, pass.bones, 0);
    for (const layer of [1, 2])
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0 + layer, pass.bones, 0, layer);
    gl.drawBuffers([gl.COLOR_ATTACHMENT0, gl.COLOR_ATTACHMENT1, gl.COLOR_ATTACHMENT2]);
  }

  const pass: PosePass = {
    bones: null,
    run({ records, lists, count }) {
      const texels = count * figure.bones.length;
      const rows = Math.ceil(texels / DATA_WIDTH);
      if (rows > height) grow(rows);
      gl.bindFramebuffer(gl.FRAMEBUFFER, target);
      gl.viewport(0, 0, Math.min(texels, DATA_WIDTH), rows);
      program.use();
      program.set('u_records', records.texture);
      program.set('u_lists', lists.texture);
      program.set('u_frames', frames);
      program.set('u_skeleton', skeleton);
      program.set('u_nodeCount', figure.skeleton.parents.length);
      program.set('u_boneCount', figure.bones.length);
      program.set('u_characterCount', count);
      drawFullscreen(gpu);
    },
  };
  return pass;
}
