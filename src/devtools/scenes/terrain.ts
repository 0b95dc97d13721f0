import type { Plugin } from '../../engine/app.ts';
import type { Scene } from '../../engine/launch.ts';
import { imageAsset } from '../../gl/images.ts';
import type { SplatMap } from '../../ground/splat.ts';
import { checkLevel, LEVEL_VERSION } from '../../level/level.ts';
import { flatSky, PEER_LIGHTING, peerCamera, systemsNamed } from '../peer-settings.ts';
import {
  LANDSCAPE,
  LANDSCAPE_HEADING,
  landscapeEye,
  landscapeHeights,
  landscapePicture,
  landscapeSize,
  landscapeSplat,
} from '../workloads/landscape.ts';
import { facing } from '../workloads/setting.ts';

/** The terrain asks for its pictures as it preloads, so they are made then too. */
const providePictures: Plugin = () => {};
providePictures.preload = (_, assets) => {
  for (let layer = 0; layer < LANDSCAPE.layers; layer++)
    for (const kind of ['albedo', 'normal'] as const) {
      const pixels = new ImageData(landscapePicture(kind, layer), LANDSCAPE.textureSize);
      assets.provide(imageAsset, `${kind}-${layer}`, pixels);
    }
};

/** `?scene=terrain&size=2048` */
export function scene(options: URLSearchParams): Scene {
  const size = landscapeSize(options);
  const field = { columns: size + 1, rows: size + 1, sizeX: size, sizeZ: size, heights: landscapeHeights(size) };
  const layers = Array.from({ length: LANDSCAPE.layers }, (_, layer) => ({
    name: `layer ${layer}`,
    albedo: `albedo-${layer}`,
    normal: `normal-${layer}`,
    tileSize: LANDSCAPE.tileSize,
    // The other engines' pages repeat their pictures plainly.
    shuffle: false,
  }));
  const splatMap = (map: number): SplatMap => ({
    width: LANDSCAPE.splatSize,
    height: LANDSCAPE.splatSize,
    weights: landscapeSplat(map),
  });
  return {
    level: checkLevel({ version: LEVEL_VERSION, terrain: { size: [size, size], layers }, lighting: PEER_LIGHTING }),
    ground: { field, splat: [splatMap(0), splatMap(1)] },
    plugins: [
      providePictures,
      peerCamera(facing(landscapeEye, LANDSCAPE_HEADING)),
      ...systemsNamed('terrain'),
      flatSky,
    ],
  };
}
