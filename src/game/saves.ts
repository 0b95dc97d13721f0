/** Progress saves itself: whenever it changes, every few seconds, and when the page is hidden. */
import {
  clamp,
  Follow,
  NO_SUPPORT,
  openSlot,
  placeWalker,
  resource,
  Transform,
  useCamera,
  usePlayer,
  Walker,
  wrapAngle,
} from 'highmeadow';
import * as v from 'valibot';
import { setClock } from './day.ts';
import { useNotices } from './notices.ts';
import { countBells, type Progress, progressSchema, useStory } from './story.ts';

/** Steps between saves, and between notes of where the player stands. */
const [SAVE_EVERY, NOTE_EVERY] = [600, 6];

/** How many games that were set aside are kept. */
const MOST_KEPT = 4;

/** Positive if `a` has come further than `b`. Bells found count before anything else. */
function compareProgress(a: Progress, b: Progress): number {
  const found = (of: Progress): number => countBells(of, 'carried') + 2 * countBells(of, 'hung');
  const done = (of: Progress): number =>
    countBells(of, 'heard') +
    [of.met, of.items, of.done].flat().length +
    Number(of.tunePlayed) +
    Number(of.millAwake) +
    Number(of.endingSeen);
  return found(a) - found(b) || done(a) - done(b);
}

/** Whether `a` is a later game than `b`, or the same game further on. */
const isAhead = (a: Progress, b: Progress): boolean => (a.restarts - b.restarts || compareProgress(a, b)) > 0;

export const useSaves = resource((app) => {
  const [story, player, camera] = [useStory(app), usePlayer(app), useCamera(app)];
  const { progress } = story;
  const name = `progress-${app.options.get('level') || 'valley'}`;
  const slot = openSlot({ name, version: 1, schema: progressSchema });
  /** The games that others have taken the place of, the latest first. */
  const earlier = openSlot({ name: `${name}-earlier`, version: 1, schema: v.array(progressSchema) });
  let warned = false;

  function warn(text: string): void {
    if (!warned) useNotices(app).caption.show(text, 6);
    warned = true;
  }

  /** Never on a prop, which may sink or be slow to load, nor in the water or in mid-air. */
  function notePlace(): void {
    if (!Walker.grounded[player] || Walker.support[player] !== NO_SUPPORT) return;
    if (Walker.steep[player] || Walker.wading[player]) return;
    progress.place ??= { position: [0, 0, 0], yaw: 0 };
    for (let axis = 0; axis < 3; axis++) progress.place.position[axis] = Transform.position[player * 3 + axis];
    progress.place.yaw = Follow.yaw[camera];
  }

  function save(): void {
    if (story.phase === 'title') return;
    notePlace();
    if (isAhead(slot.load() ?? progress, progress)) warn('Another tab is further on. Reload to catch up');
    else if (!slot.save(progress)) warn('This browser is not keeping your progress');
  }

  function restore(saved: Progress): void {
    Object.assign(progress, saved);
    setClock(app, saved);
    if (!saved.place) return;
    const { sizeX, sizeZ } = app.ground.field;
    const x = clamp(saved.place.position[0], -sizeX / 2, sizeX / 2);
    const z = clamp(saved.place.position[2], -sizeZ / 2, sizeZ / 2);
    Follow.yaw[camera] = wrapAngle(saved.place.yaw);
    placeWalker(player, [x, app.ground.heightAt(x, z), z], Follow.yaw[camera]);
  }

  /**
   * Puts the saved game among the earlier ones, in exchange for `revived` if that is given. Of too many, the one that
   * has come least far goes. Returns false if the browser will not keep them.
   */
  function setAside(revived?: Progress): boolean {
    const current = slot.load();
    const others = (earlier.load() ?? []).filter((game) => JSON.stringify(game) !== JSON.stringify(revived));
    if (current && others.length >= MOST_KEPT)
      others.splice(
        others.indexOf(others.reduce((least, game) => (compareProgress(game, least) > 0 ? least : game))),
        1,
      );
    return earlier.save(current ? [current, ...others] : others);
  }

  story.changed.listen(save);
  app.addSystem('fixed', 'game', ({ delta, tick }) => {
    if (story.phase !== 'play') return;
    progress.secondsPlayed += delta;
    if (tick % NOTE_EVERY === 0) notePlace();
    if (tick % SAVE_EVERY === 0) save();
  });
  if (app.canvas) document.addEventListener('visibilitychange', save, { signal: app.signal });
  return { slot, earlier, save, restore, setAside };
});
