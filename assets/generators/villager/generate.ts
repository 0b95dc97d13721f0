import { MeshoptSimplifier } from 'meshoptimizer';
import { USUAL_CLIPS } from '../../../src/level/characters.ts';
import { writeAsset } from '../shared/files.ts';
import { actionsGlb } from './actions.ts';
import { ACTIONS_FILE, characterFile, playerModel } from './cast.ts';
import { buildFigure } from './figure.ts';
import { writeFigure } from './gltf.ts';
import type { Look } from './look.ts';
import { PEOPLE } from './people.ts';
import { usualClipsGlb } from './usual-clips.ts';

export async function characterGlb(name: string, look: Look): Promise<Uint8Array> {
  await MeshoptSimplifier.ready;
  return writeFigure(name, buildFigure(look), look);
}

export async function generate(): Promise<void> {
  await writeAsset(USUAL_CLIPS, await usualClipsGlb());
  for (const [name, look] of Object.entries(PEOPLE))
    await writeAsset(characterFile(name), await characterGlb(name, look));
  await writeAsset(ACTIONS_FILE, await actionsGlb(buildFigure(PEOPLE[playerModel]).bones, PEOPLE[playerModel]));
}
