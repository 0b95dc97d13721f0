/**
 * Puts the bake where shaders find it: the props' atlas, its directions and the ground map.
 * One lighting state is bound as it is. Several, or those that the clock relights, are blended into a spare texture
 * whenever they change, so a surface makes one fetch however many states there are.
 */
import { vec2, vec4 } from 'gl-matrix';
import type { App } from '../../src/engine/app.ts';
import { CELL_SIZE, type CellGrid } from '../../src/formats/bake/cells.ts';
import { decoded } from '../../src/formats/encoded.ts';
import { drawFullscreen } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { createProgram, type Program } from '../../src/gl/program.ts';
import { createTarget, createTexture } from '../../src/gl/texture.ts';
import type { PainterSetup } from '../../src/render/painter.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import vertex from '../../src/render/shaders/fullscreen.vert';
import type { Bake } from './bake.ts';
import { type BakedLight, useBakedLight } from './baked-light.ts';
import fragment from './cross-fade.frag';
import type { KeptImage, KeptState } from './kept-state.ts';

const UNIFORMS = { light: 'u_lightmap', direction: 'u_lightDirections', ground: 'u_groundLight' } as const;
type ImageName = keyof typeof UNIFORMS;

interface SharedImage {
  update?(): void;
  /** Puts back what shaders read without a bake, and frees the textures. */
  withdraw(): void;
}

export function bakePainter(app: App): PainterSetup {
  const [baked, renderer] = [useBakedLight(app), useRenderer(app)];
  return (gpu) => {
    const program = createProgram(gpu, { vertex, fragment });
    const rect = renderer.frame.u_groundLightRect;
    const unlit = vec4.clone(rect);
    let [shownBake, shownVersion] = [undefined as Bake | undefined, 0];
    let images: SharedImage[] = [];
    return {
      prepare() {
        if (shownBake !== baked.bake) {
          for (const image of images) image.withdraw();
          vec4.copy(rect, unlit);
          [shownBake, shownVersion] = [baked.bake, 0];
          const names = Object.keys(UNIFORMS) as ImageName[];
          images = shownBake
            ? [shareGrid(gpu, shownBake.grid, rect), ...names.map((name) => imageSharer(gpu, program, baked, name))]
            : [];
        }
        if (shownVersion === baked.version) return;
        shownVersion = baked.version;
        for (let i = 0; i < images.length; i++) images[i].update?.();
      },
    };
  };
}

function upload(gpu: Gpu, { width, height, channels, data }: KeptImage): WebGLTexture {
  const format = channels === 3 ? gpu.gl.RGB8 : gpu.gl.RGBA8;
  // A level with nothing lightmapped has an empty atlas.
  if (data.byteLength === 0) return createTexture(gpu, { format, width: 1, height: 1 });
  return createTexture(gpu, { format, width, height, data: decoded(data) });
}

function shareGrid(gpu: Gpu, { origin, table }: CellGrid, rect: vec4): SharedImage {
  const { width, height } = table;
  const [unloaded, texture] = [gpu.shared.u_groundCells, upload(gpu, table)];
  gpu.shared.u_groundCells = texture;
  gpu.shared.u_groundCellCount = Float32Array.of(width, height);
  vec4.set(rect, -origin[0] / width, -origin[1] / height, 1 / (CELL_SIZE * width), 1 / (CELL_SIZE * height));
  return {
    withdraw() {
      gpu.shared.u_groundCells = unloaded;
      gpu.release(texture);
    },
  };
}

/** Shares one of the bake's images, at the states' present weights. */
function imageSharer(gpu: Gpu, program: Program, baked: BakedLight, name: ImageName): SharedImage {
  const { gl } = gpu;
  const unloaded = gpu.shared[UNIFORMS[name]] as WebGLTexture;
  const textures = [unloaded, unloaded, unloaded, unloaded];
  const weights = vec4.create();
  let blend: { texture: WebGLTexture; target: WebGLFramebuffer } | undefined;

  function withdraw(): void {
    gpu.shared[UNIFORMS[name]] = unloaded;
    for (const texture of [...textures, blend?.texture]) if (texture && texture !== unloaded) gpu.release(texture);
    if (blend) gpu.release(blend.target);
  }

  function update(): void {
    let heaviest = 0;
    for (let i = 0; i < baked.states.length; i++) {
      weights[i] = baked.weights[i];
      if (weights[i] > weights[heaviest]) heaviest = i;
      const state = baked.states[i];
      if (state && textures[i] === unloaded) textures[i] = upload(gpu, state[name]);
    }
    gpu.shared[UNIFORMS[name]] = textures[heaviest];
    const { width, height, data } = (baked.states[heaviest] as KeptState)[name];
    if (name === 'ground') vec2.set(gpu.shared.u_groundLightTexel as vec2, 1 / width, 1 / height);
    // The first blend is made as soon as there are two states, needed or not, so that a fade never starts with a hitch.
    const isWarmUp = !blend && baked.states.filter(Boolean).length > 1;
    const { clock } = baked;
    const clockShare = name === 'direction' ? 0 : clock.share;
    const isPlain = weights[heaviest] === 1 && clockShare === 0;
    if (data.byteLength === 0 || (isPlain && !isWarmUp)) return;

    if (!blend) {
      const texture = createTexture(gpu, { format: gl.RGBA8, width, height });
      blend = { texture, target: createTarget(gpu, texture) };
    }
    gl.bindFramebuffer(gl.FRAMEBUFFER, blend.target);
    gl.viewport(0, 0, width, height);
    program.use();
    program.set('u_states', textures);
    program.set('u_weights', weights);
    program.set('u_clockShare', clockShare);
    program.set('u_day', textures[clock.day]);
    program.set('u_night', textures[clock.night]);
    program.set('u_terms', clock.terms);
    program.set('u_holdsLight', name !== 'direction');
    drawFullscreen(gpu);
    if (!isPlain) gpu.shared[UNIFORMS[name]] = blend.texture;
  }
  return { update, withdraw };
}
