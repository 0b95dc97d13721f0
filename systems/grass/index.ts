import { vec3 } from 'gl-matrix';
import type { App } from '../../src/engine/app.ts';
import { linearColor } from '../../src/math/color.ts';
import type { Painter } from '../../src/render/painter.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import { trackFootprints } from './footprints.ts';
import { type Grass, hasBlades, isBlade } from './species.ts';

/** Metres over which blades blend into the canopy, at full detail. */
const CANOPY_FADE = [6, 30];

/** Draws the level's grass and flowers. */
export function grass(app: App): void {
  const footprints = trackFootprints(app);
  if (!app.canvas) return;
  const renderer = useRenderer(app);
  renderer.defines.CANOPY = true;
  renderer.addPainter('canopy', () => canopyPainter(app));
  const loading = app.assets.stream(async () => (await import('./painter.ts')).loadGrass(app, footprints));
  renderer.addPainter('grass', loading, { linear: true });
}

/** The blades' colour from afar, where mostly their upper halves show. */
function canopyColor({ species }: Grass): vec3 {
  const blades = species.filter(isBlade);
  const total = blades.reduce((sum, { share }) => sum + share, 0);
  const color = vec3.create();
  for (const { rootColor, tipColor, share } of blades) {
    vec3.scaleAndAdd(color, color, linearColor(rootColor), (0.36 * share) / total);
    vec3.scaleAndAdd(color, color, linearColor(tipColor), (0.56 * share) / total);
  }
  return color;
}

/** Tells the terrain what a meadow looks like, which it shows before the blades' code has loaded. */
function canopyPainter(app: App): Painter {
  const renderer = useRenderer(app);
  const settings = app.level.grass;
  const { u_canopy: canopy, u_canopyFade: fade } = renderer.frame;
  vec3.copy(canopy, canopyColor(settings));
  canopy[3] = settings.threshold / 255;
  const radius = hasBlades(settings) ? settings.radius : 0;
  return {
    prepare() {
      const detail = renderer.quality.detail * renderer.detailScale;
      for (let k = 0; k < 2; k++) fade[k] = Math.min(CANOPY_FADE[k] * detail, radius * (0.3 + k * 0.4));
    },
  };
}
