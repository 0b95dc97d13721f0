import { type App, resource } from './app.ts';
import { isStaged } from './camera.ts';

const useFirstFrame = resource(
  (app) => new Promise<void>((resolve) => app.addSystem('render', 'streaming', () => resolve())),
);

/** Starts work that improves the picture once the first frame is up. A staged picture waits for the work instead. */
export function streamIn(app: App, work: () => Promise<void>): Promise<void> {
  return isStaged(app.options) ? app.assets.track(work()) : useFirstFrame(app).then(() => app.assets.track(work()));
}
