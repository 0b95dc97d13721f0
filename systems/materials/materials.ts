/**
 * Turns materials into programs and uniforms, for props, characters and tufts alike. Each pass is a variant of
 * material.frag behind the mesh's own vertex shader, and equal ones are shared.
 *
 *   resolve (glTF + level) → stages (GLSL) → materials (passes) → state (GL)
 *   textures/    the pictures that they read, within a budget
 *   appearance   what one entity changes
 *   lod-fade     the change from one level of detail to the next
 */
import { DATA_WIDTH } from '../../src/formats/data-texture.ts';
import { type Gpu, gpuResource } from '../../src/gl/gpu.ts';
import { createProgram, type Program } from '../../src/gl/program.ts';
import type { Defines, ShaderSource } from '../../src/gl/shader.ts';
import type { BlendFactor } from '../../src/level/materials.ts';
import blank from '../../src/render/shaders/blank.frag';
import { memoize } from '../../src/util/memoize.ts';
import { APPEARANCE_TEXELS, SHADOW_OPACITY } from './appearance.ts';
import { cutoutStages, definesOf, type Variant } from './defines.ts';
import fragment from './material.frag';
import type { MaterialPass, SurfaceMaterial } from './resolve.ts';
import { compileStages } from './stages.ts';
import { createPass, type DrawPass, type Slot } from './state.ts';
import { COVERAGE_LEVELS } from './textures/coverage.ts';
import type { Textures } from './textures/upload.ts';
import { mapUses, mosaicUse, stageUse } from './textures/uses.ts';

/** The passes that draw a group of triangles. */
export type DrawMaterial = DrawPass[];

/** How one kind of mesh feeds materials. Its vertex shader writes what varyings.glsl declares. */
export interface MeshKind {
  vertex: ShaderSource;
  /** In place of material.frag, for a vertex shader that writes other varyings. */
  fragment?: ShaderSource;
  defines: Defines;
  /** In place of some of those, for shadows. */
  shadowDefines?: Defines;
  /** Cut-outs lay down their depth first. It pays where they overlap many times and vertices are cheap, as in a tree. */
  prepassesCutouts?: boolean;
  /** Unlit materials still take haze and tone mapping. */
  presentsUnlit?: boolean;
}

/** Equal materials give the same object. */
export interface Materials {
  forColor(material: SurfaceMaterial, variant?: Variant): DrawMaterial;
  /** The depth that goes down before the colour, with the same program. Most materials have none. */
  forPrepass(material: SurfaceMaterial, variant?: Variant): DrawMaterial | undefined;
  forShadow(material: SurfaceMaterial, variant?: Variant): DrawMaterial;
  /** Depth alone, by the shadow's program, to hide what is behind. Only for a solid that stands still in the wind. */
  forOccluder(material: SurfaceMaterial): DrawMaterial | undefined;
}

/** Noise, the land's shadow, the shadow maps, the lightmap and its directions, and live lights' cells and shadows. */
const LIGHT_TEXTURES = 7;

const LAYOUT = { COVERAGE_LEVELS, DATA_WIDTH, APPEARANCE_TEXELS, SHADOW_OPACITY };

const usePrograms = gpuResource(() => new Map<string, Program>());

function blendFactor(gl: WebGL2RenderingContext, factor: BlendFactor): GLenum {
  return gl[factor.replace(/[A-Z]/g, '_$&').toUpperCase() as 'ONE'];
}

function uniformsOf(gpu: Gpu, textures: Textures, material: SurfaceMaterial): Record<string, Slot> {
  const { tileTint, glass } = material;
  const vector = (...values: number[]): Slot => ({ value: Float32Array.from(values) });
  const uniforms: Record<string, Slot> = {
    u_prepass: { value: false },
    u_filters: { value: false },
    u_surface: vector(material.roughness, material.metallic, material.specular, material.translucency),
    u_emissive: vector(...material.emissive),
    u_cutoff: { value: material.cutoff },
    u_normalScale: { value: material.normalScale },
    u_occlusionStrength: { value: material.occlusionStrength },
  };
  for (const { name, transform, use } of mapUses(material)) {
    uniforms[`u_${name}Map`] = textures.get(use);
    uniforms[`u_${name}Transform`] = vector(...transform);
    if (use.cutoff !== undefined) uniforms.u_coverageScales = textures.coverageScales(use);
  }
  if (tileTint) {
    const { picture } = tileTint;
    uniforms.u_tilePicture = picture ? textures.get(mosaicUse(picture)) : { value: gpu.shared.u_tileNoise };
    uniforms.u_tiles = vector(...tileTint.tiles, tileTint.stagger, tileTint.strength);
  }
  if (glass) {
    // Past a tenth, the highlights that it scales would outshine their lights at a glancing angle.
    uniforms.u_glass = vector(...glass.tint, Math.min(((glass.ior - 1) / (glass.ior + 1)) ** 2, 0.1));
    uniforms.u_transmission = { value: glass.transmission };
  }
  return uniforms;
}

export function createMaterials(gpu: Gpu, textures: Textures, kind: MeshKind): Materials {
  const { gl } = gpu;
  const { vertex } = kind;
  const textureUnits: number = gl.getParameter(gl.MAX_TEXTURE_IMAGE_UNITS);
  const made = new Map<string, DrawMaterial>();

  const hasPrepass = ({ alphaMode }: SurfaceMaterial, variant: Variant): boolean =>
    variant === 'faded' || (alphaMode === 'cutout' && kind.prepassesCutouts === true);

  function programOf(own: Defines, stages?: string): Program {
    const defines = { ...LAYOUT, ...kind.defines, ...own };
    const source = kind.fragment ?? (stages ? [{ file: 'stages', code: stages, includes: [] }, fragment] : blank);
    const make = (): Program => createProgram(gpu, { vertex, fragment: source, defines });
    return memoize(usePrograms(gpu), [vertex.file, defines, stages], make);
  }

  function compile(material: SurfaceMaterial, pass: MaterialPass, own: Defines): [Program, Record<string, Slot>] {
    const taken =
      LIGHT_TEXTURES + Object.keys(material.maps).length + (material.tileTint ? 1 : 0) + (own.GLOSSY ? 1 : 0);
    const compiled = compileStages(pass.stages, textureUnits - taken, cutoutStages(material));
    const uniforms = uniformsOf(gpu, textures, material);
    for (const stage of compiled.textures) uniforms[stage.uniform] = textures.get(stageUse(stage.file, stage));
    return [programOf({ ...own, READS_LIGHTMAP: compiled.readsLightmap }, compiled.glsl), uniforms];
  }

  function compileColor(material: SurfaceMaterial, pass: MaterialPass, variant: Variant): ReturnType<typeof compile> {
    const defines = definesOf(material, pass, variant);
    defines.PREPASS = !pass.blend && hasPrepass(material, variant);
    if (kind.presentsUnlit) defines.PRESENTED = true;
    return compile(material, pass, defines);
  }

  function colorPasses(material: SurfaceMaterial, pass: MaterialPass, variant: Variant): DrawPass[] {
    const { alphaMode, doubleSided } = material;
    const [program, uniforms] = compileColor(material, pass, variant);
    if (pass.blend) {
      const blend = [blendFactor(gl, pass.blend[0]), blendFactor(gl, pass.blend[1])] as const;
      return [createPass(program, uniforms, { doubleSided, depth: 'overlay', blend })];
    }
    const depth = hasPrepass(material, variant) ? 'equal' : alphaMode === 'blend' ? 'test' : 'write';
    if (material.glass?.transmission) {
      const filters = { ...uniforms, u_filters: { value: true } };
      return [
        createPass(program, filters, { doubleSided, depth, blend: [gl.ZERO, gl.SRC_COLOR] }),
        createPass(program, uniforms, { doubleSided, depth, blend: [gl.ONE, gl.ONE] }),
      ];
    }
    const blend =
      alphaMode === 'blend' || variant === 'faded' ? ([gl.ONE, gl.ONE_MINUS_SRC_ALPHA] as const) : undefined;
    const alphaToCoverage = alphaMode === 'cutout' && depth === 'write';
    return [createPass(program, uniforms, { doubleSided, depth, blend, alphaToCoverage })];
  }

  const materials: Materials = {
    forColor: (material, variant = 'plain') =>
      memoize(made, [variant, material], () => material.passes.flatMap((pass) => colorPasses(material, pass, variant))),

    forPrepass(material, variant = 'plain') {
      if (!hasPrepass(material, variant)) return undefined;
      return memoize(made, ['prepass', variant, material], () => {
        const [program, uniforms] = compileColor(material, material.passes[0], variant);
        const { doubleSided, alphaMode } = material;
        const state = { doubleSided, writesColor: false, alphaToCoverage: alphaMode === 'cutout' };
        return [createPass(program, { ...uniforms, u_prepass: { value: true } }, state)];
      });
    },

    forShadow(material, variant = 'plain') {
      const isCutout = material.alphaMode === 'cutout';
      return memoize(made, ['shadow', variant, isCutout ? material : material.windy], () => {
        const [first] = material.passes;
        const depth = { ...kind.shadowDefines, DEPTH: true, APPEARANCE: variant !== 'plain' };
        const [program, uniforms] = isCutout
          ? compile(material, first, { ...definesOf(material, first, variant), ...depth })
          : [programOf({ ...depth, SOLID: true, WINDY: material.windy }), {}];
        return [createPass(program, uniforms, {})];
      });
    },

    forOccluder(material) {
      const { alphaMode, windy, doubleSided } = material;
      if (alphaMode !== 'opaque' || windy) return undefined;
      return memoize(made, ['occluder', doubleSided], () => {
        const [{ program }] = materials.forShadow(material);
        return [createPass(program, {}, { doubleSided, depth: 'underlay', writesColor: false })];
      });
    },
  };
  return materials;
}
