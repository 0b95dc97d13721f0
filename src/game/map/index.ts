/** The map: this keeps note of where the player has been, and loads screen.ts when it is first asked for. */
import { vec3 } from 'gl-matrix';
import { type App, pauseFor, positionOf, resource, useInput, usePauseEntries, usePlayer } from 'highmeadow';
import { useNotices } from '../notices.ts';
import { isFree, isMissing, useStory } from '../story.ts';
import { sightFrom, withSight } from './explored.ts';
import { useLandmarks } from './landmarks.ts';

export const useMap = resource(() => ({ isOpen: false }));

const feet = vec3.create();

function explore(app: App): void {
  const [{ progress }, { banner }] = [useStory(app), useNotices(app)];
  positionOf(feet, usePlayer(app));
  if (!app.ground.isUnderground(feet[0], feet[1], feet[2]))
    progress.seen = withSight(progress.seen, feet, sightFrom(app, feet));
  for (const { marker, name, position, within, bell } of useLandmarks(app)) {
    const isHere = vec3.distance(feet, position) < within;
    // A save from before there was a map has only its bells to go by.
    if (progress.found.includes(marker) || !(isHere || (bell && !isMissing(progress, bell)))) continue;
    progress.found.push(marker);
    progress.seen = withSight(progress.seen, position, sightFrom(app, position));
    if (isHere && !banner.text) banner.show(name, 3);
  }
}

export function map(app: App): void {
  const [input, story] = [useInput(app), useStory(app)];
  input.define('map', { label: 'Map', controls: ['KeyM', 'Pad4'], touch: 'Map', contexts: ['play', 'menu'] });
  app.every(0.5, () => story.phase === 'play' && explore(app));
  if (!app.canvas) return;

  async function open(): Promise<void> {
    explore(app);
    useMap(app).isOpen = true;
    await pauseFor(app, async () => (await import('./screen.ts')).showMap(app)).finally(() => {
      useMap(app).isOpen = false;
    });
  }

  usePauseEntries(app).unshift({ label: 'Map', run: open, isShown: () => isFree(app) });
  app.addSystem('input', 'map', () => {
    if (input.context === 'play' && input.pressed('map') && isFree(app)) open();
  });
}
