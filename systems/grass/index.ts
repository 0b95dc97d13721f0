/**
 * Grass, flowers and tufts round the camera.
 *
 * The CPU only chooses tiles. Each plant is derived in the vertex shader from its tile, its number and the ground's
 * textures, so there is nothing to generate as the camera moves, and an edit shows on the next frame.
 */
import type { App } from '../../src/engine/app.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import { tintGround } from './canopy.ts';
import { trackFootprints } from './footprints.ts';

/** Draws the level's grass and flowers. */
export function grass(app: App): void {
  const footprints = trackFootprints(app);
  if (!app.canvas) return;
  // The first frame has the grass's colour, and the blades come with their code.
  tintGround(app);
  const loading = app.assets.stream(async () => (await import('./painter.ts')).grassPainter(app, footprints));
  useRenderer(app).addPainter('grass', loading, { linear: true });
}
