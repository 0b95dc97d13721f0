import type { App } from '../../engine/app.ts';
import { useInput } from '../../engine/input.ts';

/** All of the profiler that loads with the page: F3, or `?profiler`, fetches the rest. */
export function profiler(app: App): void {
  if (!app.canvas) return;
  const input = useInput(app);
  input.define('profiler', { controls: ['F3'], contexts: 'all' });
  const toggle = (): Promise<void> => import('./index.ts').then(({ useProfiler }) => useProfiler(app).toggle());
  if (app.options.has('profiler')) app.assets.track(toggle());
  app.addSystem('input', 'input', () => {
    if (input.pressed('profiler')) toggle();
  });
}
