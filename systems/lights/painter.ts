/** Sends the frame's lights, their grid and their shadows to the GPU. With no light in view it sends nothing. */
import { Light } from '../../components/light.ts';
import type { App } from '../../src/engine/app.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { createTexture } from '../../src/gl/texture.ts';
import type { Painter } from '../../src/render/painter.ts';
import type { QualityName } from '../../src/render/quality.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import type { View } from '../../src/render/view.ts';
import { BLOCK, MAX_SHADOWS, useLightBuffer } from './block.ts';
import { FACES } from './cube-faces.ts';
import { LightGrid, MAX_WORDS, WARP, WORDS_ACROSS } from './grid.ts';
import { ShadowMaps } from './shadow-maps.ts';
import { ShadowSlots } from './shadow-slots.ts';
import { useShadowedLights } from './shadowed.ts';
import { createVisibleLights, type VisibleLight } from './visible.ts';

/** Texels along each face of a shadow cube. */
const SHADOW_SIZES: Record<QualityName, number> = { low: 192, medium: 256, high: 384, ultra: 384 };
/** Shadows go on changing hands while time stands still, as in the editor. */
const PAUSED_STEP = 1 / 60;

function writeLight(block: Float32Array, at: number, light: VisibleLight, hasShadow: boolean): void {
  const { entity, position, range, intensity, axis, inner, outer } = light;
  for (let k = 0; k < 3; k++) {
    block[BLOCK.places + at + k] = position[k];
    block[BLOCK.colors + at + k] = Light.color[entity * 3 + k] * intensity;
  }
  block[BLOCK.places + at + 3] = (outer >= 0 || hasShadow ? -1 : 1) / (range * range);
  block[BLOCK.colors + at + 3] = 1 / Math.max(Light.radius[entity] ** 2, 1e-6);
  for (let k = 0; k < 4; k++)
    block[BLOCK.cones + at + k] = outer < 0 ? Number(k === 3) : (k < 3 ? axis[k] : outer) / (outer - inner);
}

export function createLightPainter(gpu: Gpu, app: App, entities: readonly number[]): Painter {
  const { gl } = gpu;
  const [renderer, shadowed, tally] = [useRenderer(app), useShadowedLights(app), app.profile.tally('lights')];
  const visible = createVisibleLights(app, entities);
  const shadowSlots = new ShadowSlots(renderer.shadows ? MAX_SHADOWS : 0);
  const { slots } = shadowSlots;
  const [grid, block, buffer] = [new LightGrid(), new Float32Array(BLOCK.length), useLightBuffer(gpu)];
  const words = new Uint32Array(block.buffer);
  const height = MAX_WORDS / WORDS_ACROSS;
  const cells = createTexture(gpu, { format: gl.R32UI, width: WORDS_ACROSS, height, filter: gl.NEAREST });
  gpu.shared.u_lightCells = cells;
  let maps: ShadowMaps | undefined;

  /** Moves a slot's light to the front of the list, where shaders expect those with shadows. */
  function addShadow(slot: number, light: VisibleLight): void {
    maps ??= new ShadowMaps(gpu, renderer, slots.length, SHADOW_SIZES[renderer.quality.name]);
    const { list } = visible;
    const at = shadowed.count * 4;
    list[list.indexOf(light)] = list[shadowed.count];
    list[shadowed.count++] = light;
    for (let k = 0; k < 4; k++) shadowed.spheres[at + k] = k < 3 ? light.centre[k] : light.reach;
    const { near, far } = maps.aim(slot, light);
    block[BLOCK.shadows + at] = far / (far - near);
    block[BLOCK.shadows + at + 1] = (far * near) / (near - far);
    block[BLOCK.shadows + at + 2] = slot * FACES;
    block[BLOCK.shadows + at + 3] = slots[slot].strength;
    block[BLOCK.gridScale + 3] = maps.span;
    block[BLOCK.gridOffset + 3] = 1 / maps.size;
  }

  function sendGrid({ eye }: View): void {
    grid.build(visible.list, visible.count, eye);
    for (let k = 0; k < 3; k++) {
      block[BLOCK.gridOrigin + k] = eye[k];
      block[BLOCK.gridScale + k] = grid.scale[k];
      block[BLOCK.gridOffset + k] = grid.offset[k];
      words[BLOCK.gridSize + k] = grid.size[k];
    }
    block[BLOCK.gridOrigin + 3] = WARP;
    words[BLOCK.gridSize + 3] = shadowed.count;
    const rows = Math.ceil(grid.length / WORDS_ACROSS);
    gl.bindTexture(gl.TEXTURE_2D, cells);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, WORDS_ACROSS, rows, gl.RED_INTEGER, gl.UNSIGNED_INT, grid.words);
  }

  return {
    prepare(view) {
      const wasEmpty = visible.count === 0;
      visible.update(view);
      tally.drawn = visible.count;
      tally.culled = entities.length - visible.count;
      shadowed.count = 0;
      if (wasEmpty && visible.count === 0) return;
      shadowSlots.update(visible, app.time.delta || PAUSED_STEP);
      for (let slot = 0; slot < slots.length; slot++) {
        const { light } = slots[slot];
        if (light) addShadow(slot, light);
      }
      for (let i = 0; i < visible.count; i++) writeLight(block, i * 4, visible.list[i], i < shadowed.count);
      if (visible.count > 0) sendGrid(view);
      else words[BLOCK.gridSize] = 0;
      gl.bindBuffer(gl.UNIFORM_BUFFER, buffer);
      gl.bufferData(gl.UNIFORM_BUFFER, block, gl.DYNAMIC_DRAW);
    },
    shadowMaps(view) {
      for (let slot = 0; slot < slots.length; slot++) {
        const { light } = slots[slot];
        if (light) maps?.draw(slot, light, view, app.time);
      }
    },
  };
}
