/**
 * Octahedral impostors: each model is drawn from many directions, by its own materials but unlit, into a square of an
 * atlas. impostor.glsl stands those frames in the world, and impostor.frag lights them.
 */
import type { App } from '../../src/engine/app.ts';
import { drawIndexed } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { compiled, type Program } from '../../src/gl/program.ts';
import type { Defines } from '../../src/gl/shader.ts';
import { readTarget, type Steps } from '../../src/gl/spread.ts';
import { createTarget, createTexture } from '../../src/gl/texture.ts';
import { setPassState } from '../../src/render/painter.ts';
import { createMaterials } from '../materials/materials.ts';
import type { SurfaceMaterial } from '../materials/resolve.ts';
import { useDrawState } from '../materials/state.ts';
import { useTextures } from '../materials/textures/upload.ts';
import { uploadMeshes } from '../props/buffers.ts';
import { PROP_MESH } from '../props/draw-data.ts';
import vertex from './capture.vert';
import type { ImpostorPlan } from './plan.ts';
import { type Survey, surveyCapture } from './survey.ts';

export interface ImpostorAtlas {
  bind(program: Program): void;
  release(): void;
}

/** The pictures that material.frag can write. */
const CAPTURE = { color: 0, normal: 1, emission: 2, surface: 3 } as const;
/**
 * A model's row of texels starts with its sphere; its square of the atlas; its sway, variation and frames' size; its mean
 * surface; and its brightest emission and whether it has occlusion. Then come a texel for each mip level, four for each
 * ring's outline, and two for each frame's quad.
 */
const [TABLE_GAINS, TABLE_OUTLINES] = [5, 11];

export const impostorDefines = (frames: number): Defines => ({
  FRAMES: frames,
  TABLE_GAINS,
  TABLE_OUTLINES,
  TABLE_QUADS: TABLE_OUTLINES + (frames / 2) * 4,
});

/** Texels along the frames that are read back, at most. */
const SURVEYED_FRAME = 64;

const brightestEmission = ({ level }: ImpostorPlan): number =>
  Math.max(0, ...level.parts.flatMap(({ material }) => material.emissive));

/** Each plan's corner in texels, and its layer. Powers of two that go largest first along a Z-order curve leave no gaps. */
function pack(plans: ImpostorPlan[], side: number, frames: number): Map<ImpostorPlan, [number, number, number]> {
  const places = new Map<ImpostorPlan, [number, number, number]>();
  let filled = 0;
  for (const plan of plans.toSorted((a, b) => b.size - a.size)) {
    let [x, y] = [0, 0];
    for (let bit = 0; 1 << bit < side / frames; bit++) {
      x |= ((filled >> (bit * 2)) & 1) << bit;
      y |= ((filled >> (bit * 2 + 1)) & 1) << bit;
    }
    places.set(plan, [x * frames, y * frames, Math.floor(filled / (side / frames) ** 2)]);
    filled += plan.size ** 2;
  }
  return places;
}

/** One pass, in which what blends is cut out. */
function forCapture(material: SurfaceMaterial): SurfaceMaterial {
  const single = { ...material, passes: material.passes.slice(0, 1), glass: undefined, lightmapped: false };
  return material.alphaMode === 'blend' ? { ...single, alphaMode: 'cutout', cutoff: 0.4 } : single;
}

function tableRow(plan: ImpostorPlan, square: number[], survey: Survey): number[] {
  const { mesh, level, radius, size } = plan;
  const { entry, top } = mesh;
  const isOccluded = level.parts.some(({ material }) => material.maps.occlusion);
  const finer = Math.log2(size / Math.min(size, SURVEYED_FRAME));
  const gainAt = (mip: number): number => survey.gains[Math.max(mip - finer, 0)];
  return [
    [...mesh.centre, radius],
    square,
    [top[1] > 0 ? entry.sway / top[1] ** 2 : 0, entry.variation, size, 0],
    survey.surface,
    [brightestEmission(plan), Number(isOccluded), 0, 0],
    ...Array.from({ length: TABLE_OUTLINES - TABLE_GAINS }, (_, mip) => [gainAt(mip), gainAt(mip + 1), 0, 0]),
    ...survey.outlines.flatMap(({ heights, widths }) => heights.map((height, i) => [widths[i], height, 0, 0])),
    ...survey.quads.flatMap(([left, right]) =>
      left.heights.map((height, i) => [-left.widths[i], right.widths[i], height, 0]),
    ),
  ].flat();
}

/** Draws the impostors, which shaders then know by their place in `plans`. Give it to `spread` in `prepare`. */
export function* captureImpostors(gpu: Gpu, app: App, plans: ImpostorPlan[], frames: number): Steps<ImpostorAtlas> {
  const { gl } = gpu;
  const kind = { vertex, defines: { ...PROP_MESH.defines, FRAMES: frames, CAPTURE: true, SKY_LIT: true } };
  const [state, materials] = [useDrawState(gpu), createMaterials(gpu, useTextures(gpu, app), kind)];
  const side = Math.max(...plans.map(({ size }) => size)) * frames;
  const places = pack(plans, side, frames);
  const shape = { width: side, height: side };
  const pictureFor = (some: ImpostorPlan[], format: GLenum): WebGLTexture => {
    const layers = Math.max(0, ...some.map((plan) => (places.get(plan) as number[])[2])) + 1;
    return createTexture(gpu, {
      format,
      ...(some.length > 0 ? shape : { width: 1, height: 1 }),
      layers,
      mipmaps: true,
    });
  };
  const [colors, normals] = [pictureFor(plans, gl.SRGB8_ALPHA8), pictureFor(plans, gl.RGBA8)];
  const emission = pictureFor(plans.filter(brightestEmission), gl.SRGB8_ALPHA8);
  const pictures = [colors, normals, emission];
  const surfaces = createTexture(gpu, { format: gl.RGBA8, ...shape });
  const depth = createTexture(gpu, { format: gl.DEPTH_COMPONENT16, ...shape, filter: gl.NEAREST });
  const levels = plans.map(({ level }) => level);
  const buffers = yield* uploadMeshes(gpu, levels);
  // All at once, so that they compile together.
  const passes = levels.map(({ parts }) => parts.map(({ material }) => materials.forColor(forCapture(material))[0]));
  const target = createTarget(gpu, depth, undefined, gl.DEPTH_ATTACHMENT);

  function draw(index: number, picture: number): void {
    const { mesh, level, radius } = plans[index];
    setPassState(gl, 'opaque');
    gl.clear(picture === CAPTURE.surface ? gl.DEPTH_BUFFER_BIT | gl.COLOR_BUFFER_BIT : gl.DEPTH_BUFFER_BIT);
    gl.bindVertexArray(buffers.vertexArray);
    for (const [k, part] of level.parts.entries()) {
      const program = state.apply(passes[index][k]);
      program.set('u_sphere', [...mesh.centre, radius]);
      program.set('u_capture', picture);
      program.set('u_brightestEmission', brightestEmission(plans[index]));
      drawIndexed(gpu, part.indices.length, gl.UNSIGNED_INT, buffers.offsets.get(part), frames ** 2);
    }
    state.end();
  }

  function* survey(index: number): Steps<Survey> {
    const size = Math.min(plans[index].size, SURVEYED_FRAME);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, surfaces, 0);
    gl.viewport(0, 0, size * frames, size * frames);
    gl.clearColor(0, 0, 0, 0);
    draw(index, CAPTURE.surface);
    return surveyCapture(yield* readTarget(gpu, size * frames), size, frames);
  }

  yield compiled(gpu);
  const rows: number[] = [];
  for (const [index, plan] of plans.entries()) {
    const surveyed = yield* survey(index);
    const [x, y, layer] = places.get(plan) as number[];
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.viewport(x, y, plan.size * frames, plan.size * frames);
    for (const picture of [CAPTURE.color, CAPTURE.normal, CAPTURE.emission]) {
      if (picture === CAPTURE.emission && brightestEmission(plan) === 0) continue;
      gl.framebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, pictures[picture], 0, layer);
      draw(index, picture);
    }
    rows.push(...tableRow(plan, [x / side, y / side, plan.size / side, layer], surveyed));
    yield;
  }
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.bindVertexArray(null);
  buffers.release();
  [target, surfaces, depth].forEach(gpu.release);
  for (const texture of pictures) {
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, texture);
    gl.generateMipmap(gl.TEXTURE_2D_ARRAY);
  }
  const table = createTexture(gpu, {
    format: gl.RGBA32F,
    width: rows.length / 4 / plans.length,
    height: plans.length,
    data: Float32Array.from(rows),
    filter: gl.NEAREST,
  });
  return {
    bind(program) {
      program.set('u_impostors', table);
      program.set('u_impostorColors', colors);
      program.set('u_impostorNormals', normals);
      program.set('u_impostorEmission', emission);
    },
    release: () => [table, ...pictures].forEach(gpu.release),
  };
}
