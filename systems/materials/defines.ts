/** Chooses the variant of material.frag, and of a mesh's vertex shader, for one pass of a material. */
import type { Defines } from '../../src/gl/shader.ts';
import type { Stage } from '../../src/level/materials.ts';
import { isPicture, type MaterialPass, type SurfaceMaterial } from './resolve.ts';

/**
 * `plain` is for entities with no Appearance, and `changed` for those with one. `faded` draws the solid materials whose
 * opacity it has put under 1: their depth first, so that only the nearest surface blends.
 */
export type Variant = 'plain' | 'changed' | 'faded';

/** Above this roughness a baked lamp's highlight is too faint to be worth a fetch. */
const GLOSSY_ROUGHNESS = 0.7;

export function cutoutStages({ alphaMode, passes }: SurfaceMaterial): Stage[] | undefined {
  return alphaMode === 'cutout' ? passes[0].stages : undefined;
}

/** `UV0` to `UV2` say which sets are read. For each map NAME, `NAME_UV` is the varying that it is read at. */
function uvDefines(material: SurfaceMaterial, { stages }: MaterialPass): Defines {
  const { maps, tileTint } = material;
  const files = [...stages, ...(cutoutStages(material) ?? [])].filter(({ texture }) => isPicture(texture));
  const uvSets = [...Object.values(maps), ...files].map(({ uvSet }) => uvSet);
  const defines: Defines = {
    UV0: uvSets.includes(0) || Boolean(tileTint),
    UV1: uvSets.includes(1),
    UV2: material.hasThirdUvSet,
  };
  for (const [name, { uvSet }] of Object.entries(maps)) defines[`${name.toUpperCase()}_UV`] = `v_uv${uvSet}`;
  return defines;
}

/** What a later pass writes to leave the picture as it is, in terms of its own `color`. */
function unchangedBy([own, screen]: NonNullable<MaterialPass['blend']>): string {
  if (own === 'dstColor' && screen === 'srcColor') return 'vec4(.5)';
  if (screen === 'srcColor' || screen === 'srcAlpha' || (own === 'dstColor' && screen === 'zero')) return 'vec4(1.)';
  return own === 'srcAlpha' ? 'vec4(color.rgb, 0.)' : 'vec4(0.)';
}

export function definesOf(material: SurfaceMaterial, pass: MaterialPass, variant: Variant): Defines {
  const { maps, tileTint, alphaMode, unlit, glass } = material;
  const { blend } = pass;
  const isSorted = alphaMode === 'blend' || variant === 'faded';
  return {
    ...uvDefines(material, pass),
    TANGENTS: material.hasTangents,
    WINDY: material.windy,
    VARIED: material.varied,
    LIGHTMAPPED: material.lightmapped,
    FLIP_BACK_NORMALS: material.doubleSided && material.flipBackNormals,
    TEXTURE_ALPHA: material.textureAlpha,
    KEEPS_COVERAGE: material.keepsCoverage,
    TILE_TINT: Boolean(tileTint),
    MOSAIC: Boolean(tileTint?.picture),
    METALLIC: material.metallic > 0,
    MATT: material.specular === 0,
    GLOSSY: material.specular > 0 && (material.roughness < GLOSSY_ROUGHNESS || Boolean(maps.metallicRoughness)),
    GLASS: Boolean(glass),
    TRANSMISSION_MAP: Boolean(glass?.isMapped),
    STAGES: material.hasStages || Boolean(blend),
    UNLIT: unlit,
    CUTOUT: alphaMode === 'cutout',
    SORTED: isSorted,
    APPEARANCE: variant !== 'plain',
    FADED: variant === 'faded',
    LATER_PASS: Boolean(blend),
    UNCHANGED: blend ? unchangedBy(blend) : false,
    // A pass that covers what is there takes haze and tone mapping; one that adds or multiplies must not take them twice.
    PRESENTED: !unlit && (!blend || blend[1] === 'oneMinusSrcAlpha'),
    // Undoing the tone map takes white far beyond 1, which would swamp a pass that multiplied or covered it.
    EXACT_COLOR: unlit && material.passes.every((each) => each.blend?.every((factor) => factor === 'one') ?? true),
  };
}
