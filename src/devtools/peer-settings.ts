/** How every engine is set up for the workloads: a 60° view, 4× MSAA of display colours, no shadows, sky or post. */

import { aimCamera, Camera } from '../../components/camera.ts';
import type { App, Plugin } from '../engine/app.ts';
import { drawFullscreen } from '../gl/geometry.ts';
import { createProgram } from '../gl/program.ts';
import type { LevelFile } from '../level/level.ts';
import type { Triple } from '../math/scalar.ts';
import { useCamera } from '../render/camera.ts';
import type { PainterSetup } from '../render/painter.ts';
import { useRenderer } from '../render/renderer.ts';
import { InputError } from '../util/errors.ts';
import fragment from './backdrop.frag';
import vertex from './backdrop.vert';
import { type Aim, FOV, SKY } from './workloads/setting.ts';

/** The sun lies along (1, 2, 2). */
export const PEER_LIGHTING: LevelFile['lighting'] = [
  { name: 'day', sun: { azimuth: 153.4, elevation: 41.8, intensity: 1.6 }, sky: { clouds: 0 }, visibility: 6000 },
];

/** Has the camera follow a workload's `aim`, and turns shadows off and, unless `?hdr=1`, the float target. */
export function peerCamera(aim: Aim): Plugin {
  return (app) => {
    const [renderer, camera] = [useRenderer(app), useCamera(app)];
    renderer.shadows = false;
    renderer.hdr = app.options.get('hdr') === '1';
    Camera.fov[camera] = FOV;
    const eye: Triple = [0, 0, 0];
    const target: Triple = [0, 0, 0];
    app.addSystem('late', 'camera', (time) => {
      if (renderer.frozen) return;
      aim(eye, target, time.frame);
      aimCamera(camera, eye, target);
    });
  };
}

/** The peers' flat sky. List it last. */
export function flatSky(app: App): void {
  const setUp: PainterSetup = (gpu) => {
    const program = createProgram(gpu, { vertex, fragment, defines: { SKY: SKY.join() } });
    return {
      fillsBackground: true,
      opaque() {
        gpu.gl.depthMask(false);
        program.use();
        drawFullscreen(gpu);
      },
    };
  };
  useRenderer(app).addPainter('backdrop', setUp, { linear: true });
}

const modules = import.meta.glob<Record<string, Plugin>>('../../systems/{*.ts,*/index.ts}', { eager: true });

/** Plugins by the names that they are exported under. A project that has removed one still compiles. */
export function systemsNamed(...names: string[]): Plugin[] {
  return names.map((name) => {
    const plugin = Object.values(modules).find((module) => name in module)?.[name];
    if (!plugin) throw new InputError(`This scene needs the "${name}" plugin, which is not in systems/`);
    return plugin;
  });
}
