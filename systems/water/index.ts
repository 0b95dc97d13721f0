import type { App } from '../../src/engine/app.ts';
import type { PainterSetup } from '../../src/render/painter.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import { isSubmerged } from './water.ts';

/** Draws the level's lake, and the view from under any water. */
export function water(app: App): void {
  if (!app.canvas) return;
  const renderer = useRenderer(app);
  const add = (name: string, load: () => Promise<PainterSetup>): void =>
    renderer.addPainter(name, app.assets.stream(load), { linear: true });
  add('water', async () => (await import('./lake.ts')).lakePainter(app));
  let hasDived = false;
  app.addSystem('late', 'water', () => {
    if (hasDived || !renderer.gpu || !isSubmerged(app, renderer.view.eye)) return;
    hasDived = true;
    add('under water', async () => (await import('./submerged.ts')).submergedPainter(app));
  });
}
