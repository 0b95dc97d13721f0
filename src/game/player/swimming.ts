/** Splashes and ripples round the player, and Osk's stroke. The swimming itself is the walker's. */
import { vec3 } from 'gl-matrix';
import { Animator, type App, FOOTSTEPS, positionOf, spawnMotes, usePlayer, useSounds, Walker } from 'highmeadow';
import { DROPS, PLUNGE, PLUNGING, RIPPLE, showSplash } from '../effects.ts';
import { frameWhile } from '../framing.ts';
import { owns } from '../items.ts';
import { useStory } from '../story.ts';
import { bendWish } from './wish.ts';

/** Seconds between ripples, at rest and on the move, and between a swimmer's strokes. */
const EVERY = { still: 1.1, moving: 0.22, stroke: 0.7 };
const OTTER_PACE = 1.8;

const surface = vec3.create();

export function swimming(app: App): void {
  const [player, sounds, { progress }] = [usePlayer(app), useSounds(app), useStory(app)];
  const since = { ripple: 0, stroke: 0 };
  const before = { wading: 0, fallSpeed: 0 };
  sounds.preload([PLUNGE]);
  // From low down, the sky's reflection hides all but a swimmer's head.
  frameWhile(app, () => Walker.swimming[player] === 1, { pullBack: -0.6, tilt: 0.2 });

  function stroke(): void {
    since.stroke = 0;
    spawnMotes(app, surface, DROPS);
    sounds.play(FOOTSTEPS.water[app.time.tick % FOOTSTEPS.water.length], { volume: 0.3, rate: 0.7 });
  }

  app.addSystem('fixed', 'swimming', ({ delta }) => {
    const wading = Walker.wading[player];
    const plunges = wading > 0 && before.wading === 0 && before.fallSpeed > PLUNGING;
    before.wading = wading;
    before.fallSpeed = -Walker.velocity[player * 3 + 1];
    if (wading === 0) return;
    if (Walker.swimming[player] && owns(progress, 'stroke')) bendWish(player, OTTER_PACE);
    positionOf(surface, player)[1] += wading + 0.03;
    if (plunges) showSplash(app, surface);
    const isMoving = Walker.groundSpeed[player] > 0.3;
    since.ripple += delta;
    since.stroke += delta;
    if (isMoving && Animator.clip[player] === 'swim' && since.stroke > EVERY.stroke) stroke();
    if (since.ripple < (isMoving ? EVERY.moving : EVERY.still)) return;
    since.ripple = 0;
    spawnMotes(app, surface, RIPPLE);
  });
}
