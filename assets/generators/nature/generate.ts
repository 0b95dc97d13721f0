/** Writes assets/nature/: a GLB for each tree, plant and rock, and the textures that they share. */
import { type Random, seededRandom } from '../../../src/math/random.ts';
import { writeAsset } from '../shared/files.ts';
import { encodeGlb } from '../shared/glb.ts';
import { writeWebp } from '../shared/images.ts';
import type { MeshBuilder } from '../shared/mesh.ts';
import { BROADLEAVES, broadleaf } from './broadleaves.ts';
import { conifer } from './conifer.ts';
import { fallenLog, stump } from './deadwood.ts';
import { natureDocument } from './document.ts';
import { drift, FLOWERS, type Flower, lupin } from './flowers.ts';
import { fern, reeds } from './fronds.ts';
import { ROCKS, rock } from './rocks.ts';
import { paintTextures } from './textures.ts';

const SEED = 90;
const TEXTURE_SIZE = 256;

type Builder = (random: Random) => MeshBuilder[];

const BUILDERS: Record<string, Builder> = {
  conifer,
  'fallen-log': fallenLog,
  stump,
  fern: (random) => fern(['#38683c', '#74a048'], random),
  bracken: (random) => fern(['#6c6830', '#b88c40'], random),
  lupin,
  reeds,
};
for (const [name, tree] of Object.entries(BROADLEAVES)) BUILDERS[name] = (random) => broadleaf(tree, random);
for (const name of Object.keys(FLOWERS) as Flower[]) BUILDERS[name] = (random) => drift(name, random);
for (const [name, shape] of Object.entries(ROCKS)) BUILDERS[name] = (random) => rock(shape, random);

export async function buildModel(name: string): Promise<Uint8Array> {
  return encodeGlb(await natureDocument(name, BUILDERS[name](seededRandom(SEED + name.length))));
}

export async function generate(): Promise<void> {
  for (const [name, picture] of Object.entries(paintTextures(TEXTURE_SIZE, SEED)))
    await writeWebp(`nature/${name}.webp`, picture, 72);
  for (const name of Object.keys(BUILDERS)) await writeAsset(`nature/${name}.glb`, await buildModel(name));
}
