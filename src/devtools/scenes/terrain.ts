import { checkLevel } from '../../core/level/level.ts';
import { numberOption } from '../../core/options.ts';
import { MAX_MAP_SIDE } from '../../core/png.ts';
import type { Heightfield } from '../../core/terrain/heightfield.ts';
import type { SplatMap } from '../../core/terrain/splat.ts';
import type { Plugin } from '../../engine/app.ts';
import type { Scene } from '../../engine/launch.ts';
import { imageAsset } from '../../gl/images.ts';
import { PEER_LIGHTING, peerCamera } from '../peer-settings.ts';
import { systemsNamed } from '../systems.ts';
import {
  LANDSCAPE,
  LANDSCAPE_HEADING,
  landscapeEye,
  landscapeHeight,
  landscapePicture,
  landscapeSplat,
} from '../workloads/landscape.ts';

/** A sample every metre. */
function sampleHeights(size: number): Heightfield {
  const side = size + 1;
  const heights = new Float32Array(side * side);
  for (let row = 0; row < side; row++)
    for (let column = 0; column < side; column++)
      heights[row * side + column] = landscapeHeight(column - size / 2, row - size / 2);
  return { columns: side, rows: side, sizeX: size, sizeZ: size, heights };
}

const providePictures: Plugin = ({ assets }) => {
  for (let layer = 0; layer < LANDSCAPE.layers; layer++)
    for (const kind of ['albedo', 'normal'] as const) {
      const pixels = new ImageData(landscapePicture(kind, layer), LANDSCAPE.textureSize);
      assets.provide(imageAsset, `${kind}-${layer}`, createImageBitmap(pixels));
    }
};

/** `?scene=terrain&size=2048` */
export function scene(options: URLSearchParams): Scene {
  const size = Math.max(1, Math.round(numberOption(options, 'size', LANDSCAPE.size, MAX_MAP_SIDE - 1)));
  const layers = Array.from({ length: LANDSCAPE.layers }, (_, layer) => ({
    name: `layer ${layer}`,
    albedo: `albedo-${layer}`,
    normal: `normal-${layer}`,
    tileSize: LANDSCAPE.tileSize,
  }));
  const splatMap = (map: number): SplatMap => ({
    width: LANDSCAPE.splatSize,
    height: LANDSCAPE.splatSize,
    weights: landscapeSplat(map),
  });
  return {
    level: checkLevel({ version: 1, terrain: { size: [size, size], layers }, lighting: PEER_LIGHTING }),
    ground: { field: sampleHeights(size), splat: [splatMap(0), splatMap(1)] },
    plugins: [providePictures, peerCamera(landscapeEye, LANDSCAPE_HEADING), ...systemsNamed('terrain', 'sky')],
  };
}
