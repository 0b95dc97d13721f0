import { encode } from 'fast-png';
import { writeAsset } from '../shared/files.ts';
import { readGround } from '../terrain/heightmap.ts';
import { paintSplats } from './cover.ts';

export const SPLAT_MAPS = ['terrain/valley-splat-0.png', 'terrain/valley-splat-1.png'];
const SIZE = 2048;
const SEED = 60;

export async function generate(): Promise<void> {
  for (const [i, data] of paintSplats(await readGround(), SIZE, SEED).entries())
    await writeAsset(SPLAT_MAPS[i], encode({ width: SIZE, height: SIZE, channels: 4, data }, { zlib: { level: 9 } }));
}
