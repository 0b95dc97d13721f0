/** The view from under water. The surfaces are not drawn then: this takes the one overhead for a level plane. */
import * as v from 'valibot';
import type { App } from '../../src/engine/app.ts';
import { drawFullscreen } from '../../src/gl/geometry.ts';
import { createProgram } from '../../src/gl/program.ts';
import { waterSchema } from '../../src/level/terrain.ts';
import { linearColor } from '../../src/math/color.ts';
import type { PainterSetup } from '../../src/render/painter.ts';
import { useSceneTarget } from '../../src/render/scene-target.ts';
import vertex from '../../src/render/shaders/fullscreen.vert';
import fragment from './submerged.frag';
import { isSubmerged, useWater } from './water.ts';

export const submergedPainter =
  (app: App): PainterSetup =>
  (gpu) => {
    const scene = useSceneTarget(gpu);
    const program = createProgram(gpu, { vertex, fragment });
    const lake = app.level.water ?? v.parse(waterSchema, { level: 0 });
    return {
      blended({ eye }) {
        if (!isSubmerged(app, eye)) return;
        const [x, y, z] = eye;
        const own = app.ground.splines.colorsAt(x, z, app.ground.isUnderground(x, y, z));
        scene.changed('color');
        scene.read('color');
        scene.read('depth');
        program.use();
        program.set('u_surfaceLevel', useWater(app).surfaceAt(x, z, y));
        program.set('u_shallowColor', linearColor(own?.shallowColor ?? lake.shallowColor));
        program.set('u_deepColor', linearColor(own?.deepColor ?? lake.deepColor));
        gpu.gl.disable(gpu.gl.DEPTH_TEST);
        drawFullscreen(gpu);
      },
    };
  };
