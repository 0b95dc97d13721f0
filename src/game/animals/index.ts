/** Sheep, deer and ducks. herds.ts puts them out, and each has a file for its behaviour. */
import { type App, lookAt, lookAway, setWish, usePlayer } from 'highmeadow';
import { type Animal, useAnimals } from './animal.ts';
import { behaveAsDeer } from './deer.ts';
import { behaveAsDuck } from './ducks.ts';
import { followLeader } from './following.ts';
import { herds } from './herds.ts';
import { behaveAsSheep, drawPetterIn, makePettable } from './sheep.ts';
import { useVisitor } from './visitor.ts';

const BEHAVIOURS = { sheep: behaveAsSheep, deer: behaveAsDeer, duck: behaveAsDuck };
/** Metres at which a follower stops: behind the player, and behind one of its own. */
const GAPS = { player: 1.8, kin: 0.5 };

export function animals(app: App): void {
  const [{ all, spawned }, visitor, player] = [useAnimals(app), useVisitor(app), usePlayer(app)];
  spawned.listen((animal) => animal.kind.model === 'sheep' && makePettable(app, animal));
  herds(app);

  function behave(animal: Animal): void {
    if (animal.leader !== undefined && !app.has(animal.leader)) animal.leader = undefined;
    const { entity, leader } = animal;
    setWish(entity, 0, 0);
    if (leader !== undefined) followLeader(animal, leader, leader === player ? GAPS.player : GAPS.kin);
    else BEHAVIOURS[animal.kind.model](app, animal);
    if (animal.mood === 'petted') drawPetterIn(app, animal);
    if (animal.mood === 'watching' || animal.mood === 'petted' || leader === player) lookAt(entity, visitor.eyes);
    else lookAway(entity);
  }

  app.addSystem('fixed', 'animals', ({ delta }) => {
    for (let i = all.length - 1; i >= 0; i--) if (!app.has(all[i].entity)) forget(all[i]);
    for (const animal of all) {
      animal.moodLeft -= delta;
      behave(animal);
    }
  });

  function forget(animal: Animal): void {
    all.splice(all.indexOf(animal), 1);
    animal.herd.splice(animal.herd.indexOf(animal), 1);
  }
}
