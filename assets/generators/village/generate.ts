/** Writes assets/village/: a GLB for each built thing, and the textures that they share. */

import { writeAsset } from '../shared/files.ts';
import { encodeGlb, meshDocument } from '../shared/glb.ts';
import { normalMap, writeWebp } from '../shared/images.ts';
import { mosaic, PANES, PANES_GLOW, PICTURES } from './art/pictures.ts';
import { SURFACES } from './art/surfaces.ts';
import { drawSheet } from './art/svg.ts';
import { MOSAIC_TILES } from './buildings/square.ts';
import { buildModel, MODEL_NAMES, type ModelName } from './models.ts';
import { MATERIALS } from './palette.ts';

export function encodeModel(name: ModelName): Promise<Uint8Array> {
  return encodeGlb(meshDocument(name, buildModel(name).mesh, MATERIALS));
}

async function writeTextures(): Promise<void> {
  for (const [name, paintSurface] of Object.entries(SURFACES)) {
    const { albedo, height, depth } = paintSurface();
    await writeWebp(`village/${name}.webp`, albedo, 85);
    await writeWebp(`village/${name}-normal.webp`, normalMap(height, depth));
  }
  const sheets = {
    'pictures.webp': drawSheet(Object.values(PICTURES), 1024).webp({ quality: 80, smartSubsample: true }),
    'panes.webp': drawSheet(PANES, 256).removeAlpha().webp({ quality: 90 }),
    'panes-glow.webp': drawSheet(PANES_GLOW, 256).removeAlpha().webp({ quality: 90 }),
    'mosaic-picture.png': drawSheet([mosaic(MOSAIC_TILES)], MOSAIC_TILES)
      .removeAlpha()
      .png({ palette: true, dither: 0 }),
  };
  for (const [file, image] of Object.entries(sheets)) await writeAsset(`village/${file}`, await image.toBuffer());
}

export async function generate(): Promise<void> {
  await writeTextures();
  for (const name of MODEL_NAMES) await writeAsset(`village/${name}.glb`, await encodeModel(name));
}
