import { addCharacter } from '../../components/character.ts';
import { bakePoses } from '../../systems/characters/model/baked-poses.ts';
import { useCharacterModels } from '../../systems/models/models.ts';

/**
 * A model loads when it is first shown. This shows each of the level's once, so that the next frame can draw any,
 * and gives each the baked poses that only a crowd would bring.
 */
export async function loadCharacterModels(app) {
  const shown = Object.keys(app.level.characterModels).map((name) => {
    const entity = app.spawn();
    addCharacter(app.world, entity, name);
    return entity;
  });
  app.step(0);
  await app.assets.settled();
  for (const name of Object.keys(app.level.characterModels)) {
    const model = useCharacterModels(app)(name).value;
    model.bakedPoses = bakePoses(model.skeleton, model.bones, model.spheres, model.animation);
  }
  shown.forEach(app.despawn);
}
