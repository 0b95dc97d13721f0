/** Lead: Button is lost at "lamb". She follows whoever pets her, while they keep near. Her home is "lamb-home". */
import { vec3 } from 'gl-matrix';
import { type App, jump, placeWalker, positionOf, type Triple, usePlayer } from 'highmeadow';
import { call, spawnAnimal, useAnimals } from '../animals/animal.ts';
import { showRing } from '../effects.ts';
import { useFestival } from '../festival.ts';
import { owns } from '../items.ts';
import { useNotices } from '../notices.ts';
import { distanceTo, usePlaces } from '../places.ts';
import { useStory } from '../story.ts';
import { addFavour, restoreMoved } from './favour.ts';
import { LAMB } from './scripts.ts';

/** Metres: at which she gives up, and takes heart again; that she is heard; and from the bells, that are home. */
const [LEFT_BEHIND, CAUGHT_UP, EARSHOT, HOME] = [17, 5, 45, 20];

const feet = vec3.create();

export function lamb(app: App): void {
  const [places, player, notices, story] = [usePlaces(app), usePlayer(app), useNotices(app), useStory(app)];
  const [lost, home] = [places.all.get('lamb'), places.all.get('lamb-home')];
  if (!lost || !home) return;
  const [square, spot] = [places.centre, vec3.clone(lost.position)];
  const favour = addFavour(app, LAMB, [spot]);
  const button = Object.assign(spawnAnimal(app, 'lamb', lost.position), { isTame: true });
  const { entity } = button;
  let isGreeted = false;

  function follow(): void {
    if (button.leader === undefined) notices.advice.show('Button falls in behind you', 4);
    [button.leader, isGreeted] = [player, true];
  }

  function stay(position: vec3): void {
    Object.assign(button, { leader: undefined, home: { position: vec3.clone(position), radius: 1 } });
    button.trail.length = 0;
  }

  const goHome = (): void => {
    stay(home.position);
    if (distanceTo(entity, square) > HOME * 1.5) placeWalker(entity, home.position, home.yaw);
  };

  function lookAbout(): void {
    const gap = distanceTo(player, positionOf(feet, entity));
    if (favour.has(0)) {
      if (gap > LEFT_BEHIND && button.leader !== undefined) goHome();
      return;
    }
    if (gap > LEFT_BEHIND && button.leader !== undefined) {
      stay(feet);
      notices.caption.show('♪ Meh! Button has given up. Go back for her', 4);
    } else if (isGreeted && gap < CAUGHT_UP) follow();
    if (isGreeted) story.progress.moved[LAMB.id] = positionOf([0, 0, 0], entity) as Triple;
    vec3.copy(spot, button.leader === undefined ? feet : square);
    if (distanceTo(entity, square) < HOME) favour.finish();
  }

  function bleat(): void {
    if (favour.has(0) || button.leader !== undefined || distanceTo(player, spot) > EARSHOT) return;
    call(app, button, 0.8);
    showRing(app, [spot[0], spot[1] + 0.6, spot[2]], LAMB.color, 1.4);
  }

  useAnimals(app).petted.listen((animal) => {
    if (animal === button && (!favour.has(0) || owns(story.progress, LAMB.reward))) follow();
  });
  restoreMoved(app, favour, (position) => {
    placeWalker(entity, position, lost.yaw);
    stay(position);
    isGreeted = true;
  });
  app.every(0.25, lookAbout);
  app.every(5, bleat);
  // She dances as lambs do.
  app.every(1, () => useFestival(app).on && favour.has(0) && jump(entity));
  story.changed.listen(() => favour.has(0) && button.leader === undefined && goHome());
}
