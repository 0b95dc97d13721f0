/**
 * Marches through the shadow maps at a low resolution, with interleaved steps and a blur: Tóth and Umenhoffer, "Real-time
 * Volumetric Lighting in Participating Media" (2009). Only the share of the air that is lit is found that way. How much air
 * there is comes from each pixel's own depth, so edges stay sharp.
 */
import { type ReadonlyVec3, vec3 } from 'gl-matrix';
import type { App } from '../../src/engine/app.ts';
import { isStaged } from '../../src/engine/staged.ts';
import { PROBE_SAMPLE } from '../../src/formats/bake/probe-sample.ts';
import { drawFullscreen } from '../../src/gl/geometry.ts';
import { createProgram } from '../../src/gl/program.ts';
import { createTarget, createTexture } from '../../src/gl/texture.ts';
import { damp, lerp, smoothstep } from '../../src/math/scalar.ts';
import { useLighting } from '../../src/render/lighting.ts';
import type { PainterSetup, SceneInput } from '../../src/render/painter.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import { useSceneTarget } from '../../src/render/scene-target.ts';
import vertex from '../../src/render/shaders/fullscreen.vert';
import { useBakedLight } from '../baked-light/baked-light.ts';
import { useCanopy } from '../scatter/canopy.ts';
import blur from './blur.frag';
import march from './march.frag';
import shader from './shafts.glsl';

const [WIDTH, HEIGHT] = [448, 252];
/** The share of the sun that comes from thick air, looking toward it: for each unit of mist, when the sun is low, in woods, and indoors. */
const [MIST, LOW_SUN, POLLEN, DUST] = [0.24, 0.045, 0.2, 0.2];
/** Outdoors and in. Far short of the truth, so that near beams show. */
const REACH = [18, 5];
/** The share of the zenith's light, by colour, that a wood's depths add. */
const WOOD_HAZE = [0.44, 0.34, 0.14] as const;
const SPREAD = [0.03, 0.25];
const AROUND: ReadonlyVec3[] = [
  [2, 0, 0],
  [-2, 0, 0],
  [0, 0, 2],
  [0, 0, -2],
];
const [DEPTH, NOTHING]: SceneInput[][] = [['depth'], []];

export const shaftPainter =
  (app: App): PainterSetup =>
  (gpu) => {
    const { gl } = gpu;
    const [lighting, renderer] = [useLighting(app), useRenderer(app)];
    if (renderer.quality.name === 'low' || !renderer.shadows || !useSceneTarget(gpu).hasFloats) return {};
    const [marched, blurred] = [march, blur].map((fragment) => {
      const texture = createTexture(gpu, { format: gl.RG16F, width: WIDTH, height: HEIGHT });
      return {
        texture,
        target: createTarget(gpu, texture),
        program: createProgram(gpu, { vertex, fragment, defines: { WIDTH, HEIGHT } }),
      };
    });
    const [color, haze, point] = [vec3.create(), vec3.create(), vec3.create()];
    const [baked, probe, staged] = [useBakedLight(app), new Float32Array(PROBE_SAMPLE.length), isStaged(app.options)];
    const canopy = useCanopy(app);
    let [isShown, indoors, inWoods, beamShare] = [false, 0, 0, 0];

    /** The share of the sky's blue that the light probes find there. */
    function openAt(place: ReadonlyVec3): number {
      baked.sample(probe, 0, place);
      return probe[PROBE_SAMPLE.blue + 3] / (lighting.zenith[2] + 1e-6);
    }

    /** From 0 to 1. Under the eaves it is as dark as in a room, but there is open sky close by. */
    function enclosureAt(eye: ReadonlyVec3): number {
      let enclosure = smoothstep(0.22, 0.12, openAt(eye)) * probe[PROBE_SAMPLE.coverage];
      for (let i = 0; i < AROUND.length && enclosure > 0; i++)
        enclosure = Math.min(enclosure, smoothstep(0.27, 0.2, openAt(vec3.add(point, eye, AROUND[i]))));
      return enclosure;
    }

    return {
      get inputs() {
        return isShown ? DEPTH : NOTHING;
      },
      prepare({ eye }) {
        indoors = staged ? enclosureAt(eye) : damp(indoors, enclosureAt(eye), 2, app.time.realDelta);
        const lowSun = lighting.clockShare * (1 - lighting.night) * smoothstep(0.45, 0.25, lighting.sunDirection[1]);
        const wooded = smoothstep(0.22, 0.45, canopy.cover);
        inWoods = staged ? wooded : damp(inWoods, wooded, 1, app.time.realDelta);
        const outdoors = lighting.mist * MIST + lowSun * LOW_SUN + inWoods * POLLEN;
        beamShare = ((1 - indoors) * inWoods * POLLEN) / (outdoors || 1);
        vec3.scale(color, lighting.sunColor, lerp(outdoors, DUST * lighting.clockShare, indoors) * lighting.exposure);
        vec3.scale(haze, vec3.multiply(haze, lighting.zenith, WOOD_HAZE), inWoods * (1 - indoors) * lighting.exposure);
        isShown = vec3.length(color) > 0.004;
      },
      gather() {
        if (!isShown) return;
        gl.viewport(0, 0, WIDTH, HEIGHT);
        gl.bindFramebuffer(gl.FRAMEBUFFER, marched.target);
        marched.program.use();
        marched.program.set('u_shaftReach', lerp(REACH[0], REACH[1], indoors));
        marched.program.set('u_beamShare', beamShare);
        drawFullscreen(gpu);
        gl.bindFramebuffer(gl.FRAMEBUFFER, blurred.target);
        blurred.program.use();
        blurred.program.set('u_marched', marched.texture);
        blurred.program.set('u_shaftSpread', lerp(SPREAD[0], SPREAD[1], indoors));
        drawFullscreen(gpu);
      },
      effect: {
        shader,
        bind(effects) {
          effects.set('u_shaftReach', lerp(REACH[0], REACH[1], indoors));
          effects.set('u_woodHaze', haze);
          effects.set('u_shafts', blurred.texture);
          effects.set('u_shaftColor', isShown ? color : vec3.zero(color));
        },
      },
    };
  };
