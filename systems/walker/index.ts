/** Add it after the systems that make wishes or move props in the fixed stage. Its code streams in with the models. */
import type { App } from '../../src/engine/app.ts';

/** Moves each `Walker` by its wish, over the ground and the props. */
export function walker(app: App): Promise<void> | undefined {
  app.addLater(async () => (await import('./animate.ts')).animateWalkers);
  let move: (() => void) | undefined;
  app.addSystem('fixed', 'walker', () => move?.());
  // Not by `addLater`, where walking would also wait for each part before it.
  const loading = app.assets.stream(async () => {
    const { walkerMover } = await import('./move.ts');
    if (!app.signal.aborted) move = walkerMover(app);
  });
  return app.assets.playsEarly ? undefined : loading;
}
