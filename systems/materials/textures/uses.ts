/** How materials read their pictures. */
import { GL_SAMPLER, type MapName, type TextureMapping } from '../../../src/formats/gltf/material.ts';
import type { Stage } from '../../../src/level/materials.ts';
import { isPicture, type SurfaceMaterial } from '../resolve.ts';

export interface PictureUse {
  /** A file's path, or the name given to an image inside a model. */
  picture: string;
  sampler: TextureMapping['sampler'];
  srgb: boolean;
  anisotropic: boolean;
  /** Set for a normal map. */
  isRelief?: boolean;
  /** Of a cut-out whose cover is kept from level to level. */
  cutoff?: number;
  /** `texels`: it is never read from a compressed copy. `size`: nor is it shrunk. */
  keeps?: 'texels' | 'size';
}

/** Uses of a picture with the same key share a texture. */
export const samplingKey = ({ sampler, srgb, anisotropic }: PictureUse): string =>
  [sampler.minFilter, sampler.magFilter, sampler.wrapS, sampler.wrapT, srgb, anisotropic].join();

export function mapUses(material: SurfaceMaterial): { name: MapName; transform: number[]; use: PictureUse }[] {
  return Object.entries(material.maps).map(([name, { picture, sampler, transform }]) => {
    const cutoff = name === 'baseColor' && material.keepsCoverage ? material.cutoff : undefined;
    const use: PictureUse = {
      picture,
      sampler,
      srgb: name === 'baseColor' || name === 'emissive',
      // Alpha coverage is corrected for the mip level of plain trilinear filtering, so cut-outs get no anisotropy.
      anisotropic: name === 'baseColor' && cutoff === undefined,
      isRelief: name === 'normal',
      cutoff,
      keeps: cutoff !== undefined || sampler.magFilter === GL_SAMPLER.nearest ? 'texels' : undefined,
    };
    return { name: name as MapName, transform, use };
  });
}

export function stageUse(picture: string, stage: Pick<Stage, 'filter' | 'wrap' | 'colorSpace'>): PictureUse {
  const { filter, wrap, colorSpace } = stage;
  const magFilter = filter === 'nearest' ? GL_SAMPLER.nearest : GL_SAMPLER.linear;
  const minFilter = filter === 'nearest' || filter === 'bilinear' ? magFilter : GL_SAMPLER.trilinear;
  return {
    picture,
    sampler: { minFilter, magFilter, wrapS: GL_SAMPLER[wrap], wrapT: GL_SAMPLER[wrap] },
    srgb: colorSpace === 'srgb',
    anisotropic: filter === 'anisotropic',
    keeps: 'texels',
  };
}

/** Each of its pixels is a tile. */
export function mosaicUse(picture: string): PictureUse {
  return { ...stageUse(picture, { filter: 'trilinear', wrap: 'repeat', colorSpace: 'linear' }), keeps: 'size' };
}

/** Every picture that a material may read. */
export function usesOf(material: SurfaceMaterial): PictureUse[] {
  const { tileTint, passes } = material;
  const stages = passes.flatMap((pass) => pass.stages);
  return [
    ...mapUses(material).map(({ use }) => use),
    ...(tileTint?.picture ? [mosaicUse(tileTint.picture)] : []),
    ...stages.flatMap((stage) => (isPicture(stage.texture) ? stageUse(stage.texture, stage) : [])),
  ];
}
