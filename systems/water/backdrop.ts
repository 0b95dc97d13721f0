/**
 * Water reads a copy of the picture so far, which is dear, and is wasted when a wall or a wood hides all the water.
 * So the GPU is asked whether any showed. Until it says so, water makes do with the last frame's picture.
 */
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import type { Gpu } from '../../src/gl/gpu.ts';
import { useSceneTarget } from '../../src/render/scene-target.ts';

/** Metres from where the question was asked, beyond which its answer is not trusted. */
const STRAY = 3;

/** Returns the function that calls `draw`, with `u_sceneColor` ready for it. */
export function withBackdrop(gpu: Gpu, draw: () => void): (eye: ReadonlyVec3) => void {
  const { gl } = gpu;
  const scene = useSceneTarget(gpu);
  const query = gpu.own(gl.createQuery(), gl.deleteQuery);
  const [askedFrom, hiddenFrom] = [vec3.create(), vec3.create()];
  let [isAsked, isHidden] = [false, false];

  return (eye) => {
    if (isAsked && gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE)) {
      isAsked = false;
      isHidden = !gl.getQueryParameter(query, gl.QUERY_RESULT);
      vec3.copy(hiddenFrom, askedFrom);
    }
    if (!isHidden || vec3.distance(eye, hiddenFrom) > STRAY || !gpu.shared.u_sceneColor) scene.read('color');
    if (isAsked) return draw();
    isAsked = true;
    vec3.copy(askedFrom, eye);
    gl.beginQuery(gl.ANY_SAMPLES_PASSED_CONSERVATIVE, query);
    try {
      draw();
    } finally {
      gl.endQuery(gl.ANY_SAMPLES_PASSED_CONSERVATIVE);
    }
  };
}
