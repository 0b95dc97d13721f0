import { type App, CUES, useHud, useInput, useSounds } from 'highmeadow';
import { paintGlow } from './glow.ts';
import { buildPen } from './pen.ts';
import { FLOCK_SIZE, flocking, Sheep, spawnFlock } from './sheep.ts';

const SECONDS = 120;

export function game(app: App): void {
  // Other levels, such as those of the runtime's tests, are left to walk about in.
  if (!app.level.markers.some(({ name }) => name === 'pen')) return;
  const [hud, input, flock] = [useHud(app), useInput(app), app.query(Sheep)];
  const countPenned = (): number => flock.reduce((sum, sheep) => sum + Sheep.penned[sheep], 0);
  let secondsLeft = SECONDS;

  spawnFlock(app);
  flocking(app);
  buildPen(app);
  paintGlow(app, () => countPenned() / FLOCK_SIZE);
  useSounds(app).preload([CUES.fanfare]);

  app.addSystem('fixed', 'rules', (time) => {
    if (hud.middle) {
      if (input.pressed('interact')) location.reload();
      return;
    }
    const penned = countPenned();
    secondsLeft = Math.max(secondsLeft - time.delta, 0);
    hud.left = `${penned} of ${FLOCK_SIZE} sheep`;
    hud.top = `${Math.ceil(secondsLeft)} s`;
    hud.bottom = penned === 0 ? 'Drive the flock into the red pen' : '';

    if (penned === FLOCK_SIZE) {
      hud.middle = `All home in ${Math.ceil(SECONDS - secondsLeft)} seconds!\n{interact} Again`;
      useSounds(app).play(CUES.fanfare);
    } else if (secondsLeft === 0) hud.middle = `Time is up, with ${FLOCK_SIZE - penned} still out.\n{interact} Again`;
  });
}
