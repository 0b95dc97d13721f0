/** How every engine is set up for the workloads: a 60° view, 4× MSAA, no shadows, clouds or post. */
import { vec3 } from 'gl-matrix';
import { aimCamera, Camera } from '../../components/camera.ts';
import type { LevelFile } from '../core/level/level.ts';
import type { Triple } from '../core/math.ts';
import type { Plugin } from '../engine/app.ts';
import { useCamera } from '../engine/camera.ts';
import { useRenderer } from '../render/renderer.ts';

/** The sun lies along (1, 2, 2). */
export const PEER_LIGHTING: LevelFile['lighting'] = [
  { name: 'day', sun: { azimuth: 153.4, elevation: 41.8, intensity: 1.6 }, sky: { clouds: 0 }, visibility: 6000 },
];

/** Flies the camera along `eyeAt`, always facing `heading`. */
export function peerCamera(eyeAt: (out: Triple, frame: number) => Triple, heading: Triple): Plugin {
  return (app) => {
    useRenderer(app).shadows = false;
    const camera = useCamera(app);
    Camera.fov[camera] = 60;
    const [eye, target]: Triple[] = [
      [0, 0, 0],
      [0, 0, 0],
    ];
    app.addSystem('late', 'camera', (time) =>
      aimCamera(camera, eyeAt(eye, time.frame), vec3.add(target, eye, heading)),
    );
  };
}
