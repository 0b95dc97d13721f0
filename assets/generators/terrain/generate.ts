import { writeAsset } from '../shared/files.ts';
import { encodeHeightmap, HEIGHTMAP } from './heightmap.ts';
import { shapeValley } from './valley.ts';

const SEED = 7;

export async function generate(): Promise<void> {
  await writeAsset(HEIGHTMAP, await encodeHeightmap(shapeValley(1025, SEED)));
}
