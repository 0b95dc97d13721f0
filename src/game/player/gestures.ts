/** What the player does with their hands, and their dancing. assets/generators/villager/actions.ts makes the clips. */
import { Animator, type App, playClip, playGesture, resource, usePlayer, Walker } from 'highmeadow';
import { useFestival } from '../festival.ts';
import { distanceTo, usePlaces } from '../places.ts';

/** A pose that lasts for as long as the hands are full. */
type Stance = 'carry' | 'push' | 'paddle';
type Gesture = 'throw' | 'pet' | 'whistle' | 'cheer';

/** Metres from the bells that are the dance floor, and seconds of standing on it after which the player joins in. */
const [DANCE_FLOOR, SHYNESS] = [17, 0.8];

export const useGestures = resource((app) => {
  const player = usePlayer(app);
  let held: Stance | undefined;
  return {
    hold(stance: Stance | undefined): void {
      // The paddle is held still between strokes.
      if (stance !== held) playGesture(player, stance, { ending: 'loop', speed: Number(stance !== 'paddle') });
      held = stance;
    },
    /** Does nothing while the hands are busy. */
    play(gesture: Gesture): void {
      if (!held && Animator.clip[player] !== 'glide' && !Walker.swimming[player])
        playGesture(player, gesture, { time: 0, fade: 0.15 });
    },
  };
});

export function dancing(app: App): void {
  const [player, festival, { centre }] = [usePlayer(app), useFestival(app), usePlaces(app)];
  const still = { seconds: 0 };
  app.addSystem('update', 'festival', ({ delta }) => {
    const isStill = Walker.grounded[player] && Walker.groundSpeed[player] < 0.1;
    still.seconds = festival.on && isStill && distanceTo(player, centre) < DANCE_FLOOR ? still.seconds + delta : 0;
    if (still.seconds > SHYNESS) playClip(player, 'dance');
    else if (Animator.clip[player] === 'dance') playClip(player, undefined, { fade: 0.15 });
  });
}
