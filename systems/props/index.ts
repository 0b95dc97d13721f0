/**
 * Draws the level's props.
 *
 *   catalogue (models → shapes) → instances (a row for each prop) → selection (each view) → batches → painter
 */
import type { App } from '../../src/engine/app.ts';
import { useProps } from '../../src/engine/props.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import { createCatalogue } from './catalogue.ts';
import { createInstances } from './instances.ts';
import { createPropPainter } from './painter.ts';

export function props(app: App): void {
  useProps(app);
  if (!app.canvas) return;
  const catalogue = createCatalogue(app);
  const instances = createInstances(app, catalogue);
  app.addSystem('late', 'props', instances.update);
  useRenderer(app).addPainter('props', (gpu) => createPropPainter(gpu, app, catalogue, instances));
}
