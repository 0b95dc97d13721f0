/**
 * Water reads a copy of the picture so far, which is dear, and is wasted when a wall or a wood hides all the water.
 * So the GPU is asked whether any showed. Until it says so, water makes do with the last frame's picture.
 */
import { vec3 } from 'gl-matrix';
import type { Gpu } from '../../src/gl/gpu.ts';
import { useSceneTarget } from '../../src/render/scene-target.ts';
import type { View } from '../../src/render/view.ts';

/** Metres. An answer is not trusted once a point so far ahead of the camera has strayed so far. */
const [AHEAD, STRAY] = [10, 3];

/** Returns the function that calls `draw`, with `u_sceneColor` ready for it. */
export function withBackdrop(gpu: Gpu, draw: () => void): (view: View) => void {
  const { gl } = gpu;
  const scene = useSceneTarget(gpu);
  const query = gpu.own(gl.createQuery(), gl.deleteQuery);
  const [ahead, askedFrom, hiddenFrom] = [vec3.create(), vec3.create(), vec3.create()];
  let [isAsked, isHidden] = [false, false];

  return ({ eye, rays }) => {
    for (let k = 0; k < 3; k++) ahead[k] = eye[k] + rays[8 + k] * AHEAD;
    if (isAsked && gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE)) {
      isAsked = false;
      isHidden = !gl.getQueryParameter(query, gl.QUERY_RESULT);
      vec3.copy(hiddenFrom, askedFrom);
    }
    if (!isHidden || vec3.distance(ahead, hiddenFrom) > STRAY || !gpu.shared.u_sceneColor) scene.read('color');
    if (isAsked) return draw();
    isAsked = true;
    vec3.copy(askedFrom, ahead);
    gl.beginQuery(gl.ANY_SAMPLES_PASSED_CONSERVATIVE, query);
    try {
      draw();
    } finally {
      gl.endQuery(gl.ANY_SAMPLES_PASSED_CONSERVATIVE);
    }
  };
}
