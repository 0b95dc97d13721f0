/** How systems get glTF models. Parsing and simplifying happen in workers, so their libraries stay out of the page. */

import { resource } from '../../src/engine/app.ts';
import type { Asset } from '../../src/engine/assets.ts';
import type { Model, ModelImage } from '../../src/formats/gltf/model.ts';
import { InputError, noSuchName } from '../../src/util/errors.ts';
import { type ReadFile, sameBytes } from '../../src/util/files.ts';
import type { CharacterModel } from '../characters/model/character-model.ts';
import { inModelWorker, lend, readAhead } from './pool.ts';

function announce<T extends { warnings: string[] }>(path: string, loaded: T): T {
  for (const warning of loaded.warnings) console.warn(`${path}: ${warning}`);
  return loaded;
}

/** Each model comes from its worker with its own copy of a picture that many name. */
const pictureFiles = new Map<string, WeakRef<ModelImage['bytes']>>();

function sharePictures<T extends { images: ModelImage[] }>(model: T): T {
  for (const image of model.images) {
    if (image.path === undefined) continue;
    const known = pictureFiles.get(image.path)?.deref();
    if (known && sameBytes(known, image.bytes)) image.bytes = known;
    else pictureFiles.set(image.path, new WeakRef(image.bytes));
  }
  return model;
}

/** The asset kind for models: `app.assets.get(modelAsset, path)`. */
export async function modelAsset(path: string, read: ReadFile): Promise<Model> {
  readAhead(read, path);
  return announce(path, sharePictures(await inModelWorker((jobs) => jobs.loadModel(path, lend(read)))));
}

/** Where character models come from: assets/, unless a plugin says otherwise before the first is loaded. */
export const useCharacterFiles = resource(({ assets }): { read: ReadFile } => ({ read: assets.read }));

/** `useCharacterModels(app)(name)` is one of the level's `characterModels`, ready to animate. */
export const useCharacterModels = resource((app): ((name: string) => Asset<CharacterModel>) => {
  const characterModelAsset = async (name: string): Promise<CharacterModel> => {
    const { characterModels } = app.level;
    const { read } = useCharacterFiles(app);
    if (!Object.hasOwn(characterModels, name))
      throw new InputError(noSuchName('character model', name, Object.keys(characterModels)));
    const settings = characterModels[name];
    readAhead(read, settings.file);
    return announce(
      settings.file,
      await inModelWorker((jobs) => jobs.loadCharacterModel(settings, lend(read)), 'long'),
    );
  };
  return (name) => app.assets.get(characterModelAsset, name);
});
