/** Fetch: a loose crystal lies at "cave-heart". The reward is in player/lantern.ts. */
import { type App, addMotes, SPARKLES, setAppearance } from 'highmeadow';
import { spawnProp, usePlaces } from '../places.ts';
import { useStory } from '../story.ts';
import { addUsable } from '../usable.ts';
import { addFavour } from './favour.ts';
import { CRYSTAL } from './scripts.ts';

export function crystal(app: App): void {
  const [heart, mouth] = ['cave-heart', 'cave-mouth'].map((name) => usePlaces(app).all.get(name));
  if (!heart || !mouth) return;
  // Its glimmer would not show through the cliff.
  const favour = addFavour(app, CRYSTAL, [heart.position], { glimmersAt: [mouth.position] });
  const entity = spawnProp(app, 'crystal', heart);
  setAppearance(app.world, entity, { emission: CRYSTAL.color, emissionStrength: 0.18 });
  addMotes(app.world, entity, { ...SPARKLES, color: '#d8f6ff', size: 0.08, box: [0.4, 0.8, 0.4] });
  addUsable(app, entity, { reach: 2, label: () => 'Prise it loose', use: () => favour.finish() });
  const stop = useStory(app).changed.listen(() => {
    if (!favour.isDone()) return;
    stop();
    app.despawn(entity);
  });
}
