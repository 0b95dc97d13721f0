/** How a character model's submeshes use the materials of systems/materials. */
import { Character } from '../../../components/character.ts';
import type { App } from '../../../src/engine/app.ts';
import { DATA_WIDTH } from '../../../src/formats/data-texture.ts';
import type { Gpu } from '../../../src/gl/gpu.ts';
import { compileAhead, isCompiled } from '../../materials/ahead.ts';
import type { Variant } from '../../materials/defines.ts';
import { createMaterials, type DrawMaterial } from '../../materials/materials.ts';
import { AS_IN_FILE, resolveMaterial, type SurfaceMaterial } from '../../materials/resolve.ts';
import { picturesIn, useTextureLibrary } from '../../materials/textures/library.ts';
import { useTextures } from '../../materials/textures/upload.ts';
import { usesOf } from '../../materials/textures/uses.ts';
import { RUN_LENGTH } from '../blendshapes/texel.ts';
import type { CharacterModel } from '../model/character-model.ts';
import type { CharacterBatch } from '../state.ts';
import vertex from './character.vert';
import vertexLitFragment from './vertex-lit.frag';
import vertexLitVertex from './vertex-lit.vert';

/** One sweep over a model's submeshes: what draws each, if it takes part. */
export type Layer = (DrawMaterial | undefined)[];

/** Each is compiled when it is first asked for, and the plain one stands in until then. `changed` is 1 for characters that have an Appearance. */
export interface Layers {
  solid(changed: number): Layer;
  /** As `solid`, for those that are small on screen. */
  vertexLit(changed: number): Layer;
  blended(changed: number): Layer;
  casters(changed: number): Layer;
  fadedDepth(): Layer;
  fadedColor(): Layer;
}

/** Shapes that reach less than this share of a model's height, as a face's do, would not show in its shadow. */
const SHADOWED_SHAPES = 1 / 16;
/** Every character's vertices have room for them. */
const WITH_TANGENTS = { tangents: new Float32Array() };

/** Whether a submesh is the cut-out that model/blending.ts makes of a blended one's solid texels. */
function isTwin({ submeshes }: CharacterModel, index: number): boolean {
  return submeshes.findIndex(({ levels }) => levels === submeshes[index].levels) < index;
}

/** Whether vertex-lit.vert can draw it. It leaves out a normal map, whose bumps are finer than a pixel by then. */
function canLightVertices({ alphaMode, doubleSided, unlit, translucency, maps }: SurfaceMaterial): boolean {
  const { baseColor, normal, ...others } = maps;
  const isPlain = alphaMode === 'opaque' && !doubleSided && !unlit && translucency === 0;
  return isPlain && !baseColor?.uvSet && Object.keys(others).length === 0;
}

/** Resolves, with one for each submesh, once their pictures can be drawn. */
export async function loadMaterials(app: App, name: string, model: CharacterModel): Promise<SurfaceMaterial[]> {
  const pictures = picturesIn(app.level.characterModels[name].file, model.images);
  const materials = model.submeshes.map(({ material: source }, index) => {
    const { material } = resolveMaterial(source, AS_IN_FILE, WITH_TANGENTS, pictures.names);
    return isTwin(model, index) ? { ...material, keepsCoverage: false } : material;
  });
  const [library, uses] = [useTextureLibrary(app), materials.flatMap(usesOf)];
  await library.add(uses, pictures, { component: Character, model: name, reach: model.height * 2 });
  await library.decoded(uses);
  await compileAhead(app, function* (gpu) {
    const { solid, vertexLit, blended, casters } = createLayers(gpu, app, { model, materials });
    for (const layer of [solid, vertexLit, blended, casters]) {
      layer(0);
      yield;
    }
  });
  return materials;
}

export function createLayers(
  gpu: Gpu,
  app: App,
  { model, materials: all }: Pick<CharacterBatch, 'model' | 'materials'>,
): Layers {
  const textures = useTextures(gpu, app);
  const defines = {
    DATA_WIDTH,
    RUN_LENGTH,
    SHAPES: model.shapeReach > 0,
    WIDE_TEXELS: model.atlas.words === 4,
    SKY_LIT: app.level.bake === undefined,
  };
  const materials = createMaterials(gpu, textures, {
    vertex,
    defines: { ...defines, VERTEX_SURFACE: true, LIGHTS_VERTICES: true },
    shadowDefines: { SHAPES: model.shapeReach > model.height * SHADOWED_SHAPES },
    presentsUnlit: true,
  });
  const vertexLit = createMaterials(gpu, textures, {
    vertex: vertexLitVertex,
    fragment: vertexLitFragment,
    defines: { ...defines, VERTEX_LIT: true },
  });

  function layer(choose: (material: SurfaceMaterial, variant: Variant, isTwin: boolean) => DrawMaterial | undefined) {
    const made: Layer[] = [];
    const make = (variant: Variant): Layer => all.map((material, i) => choose(material, variant, isTwin(model, i)));
    return (changed = 0): Layer => {
      made[changed] ??= make(changed ? 'changed' : 'plain');
      if (!changed || made[changed].every(isCompiled)) return made[changed];
      made[0] ??= make('plain');
      return made[0];
    };
  }

  const blends = ({ alphaMode }: SurfaceMaterial): boolean => alphaMode === 'blend';
  const faded = (variant: Variant): Variant => (variant === 'plain' ? variant : 'faded');
  const fadedDepth = layer((material, variant) =>
    blends(material) ? undefined : materials.forPrepass(material, faded(variant)),
  );
  const fadedColor = layer((material, variant, twin) =>
    blends(material) || twin ? undefined : materials.forColor(material, faded(variant)),
  );
  return {
    solid: layer((material, variant) => (blends(material) ? undefined : materials.forColor(material, variant))),
    vertexLit: layer((material, variant) => {
      if (variant === 'plain' && canLightVertices(material)) return vertexLit.forColor(material);
      return blends(material) ? undefined : materials.forColor(material, variant);
    }),
    blended: layer((material, variant) => (blends(material) ? materials.forColor(material, variant) : undefined)),
    casters: layer((material, variant, twin) => {
      if (twin || material.glass?.transmission) return undefined;
      // Hair and lashes blend, and would be missed from a shadow.
      return materials.forShadow(
        blends(material) ? { ...material, alphaMode: 'cutout', cutoff: 0.5 } : material,
        variant,
      );
    }),
    fadedDepth: () => fadedDepth(1),
    fadedColor: () => fadedColor(1),
  };
}
