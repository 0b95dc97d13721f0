import { vec3 } from 'gl-matrix';
import type { App } from '../../src/engine/app.ts';
import { linearColor } from '../../src/math/color.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import type { Grass, Species } from './plant-batch.ts';

export function isBlade({ flower, tuft }: Species): boolean {
  return !flower && !tuft;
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

/** Has the terrain take the grass's colour wherever no blades are drawn. */
export function tintGround(app: App): void {
  const { grass } = app.level;
  useRenderer(app).frame.u_canopy.set([...canopyColor(grass), grass.threshold / 255]);
}
