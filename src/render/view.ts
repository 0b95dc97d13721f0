import { mat4, vec3 } from 'gl-matrix';
import { Camera } from '../../components/camera.ts';
import { matrixOf } from '../../components/transform.ts';
import type { Horizon } from '../ground/horizon.ts';
import type { Bounds } from '../math/bounds.ts';
import { createFrustum, type Frustum, setFrustum } from '../math/frustum.ts';
import { RADIANS_PER_DEGREE } from '../math/scalar.ts';

/** What one pass sees: the camera's view, or one of the sun's. */
export interface View {
  readonly viewProjection: mat4;
  /** The camera's axes, scaled to reach the screen's right edge, its top and its centre, a metre ahead. */
  readonly rays: mat4;
  /** Cull against this. */
  readonly frustum: Frustum;
  /** What the land hides, in the camera's view of a level whose terrain is drawn. */
  horizon: Horizon | undefined;
  /** Choose detail by the distance from here: the camera's position, in the sun's passes too; a lamp's in its own. */
  readonly eye: vec3;
  /** Pixels that a metre covers on screen, a metre from the eye. */
  pixelsPerMetre: number;
  /** In a shadow pass, the metres that a texel covers: finer detail is wasted. Otherwise 0. */
  texelSize: number;
  /** This shadow cascade is kept for many frames: leave out what moves. */
  staticOnly: boolean;
  /** Another map holds what stands still: leave that out. */
  movingOnly: boolean;
  /** Metres from the eye beyond which nothing small need be drawn: a lamp's range. */
  reach: number;
  /** Another map holds what is nearer to the eye than so many metres, so that may be left out. */
  nearest: number;
  /** With `movingOnly`, a box round what has been drawn. See `Painter.boundsCasters`. */
  readonly casterBounds: Bounds;
}

export function createView(): View {
  return {
    viewProjection: mat4.create(),
    rays: mat4.create(),
    frustum: createFrustum(),
    horizon: undefined,
    eye: vec3.create(),
    pixelsPerMetre: 1,
    texelSize: 0,
    staticOnly: false,
    movingOnly: false,
    reach: Infinity,
    nearest: 0,
    casterBounds: { min: [0, 0, 0], max: [0, 0, 0] },
  };
}

const projection = mat4.create();
const worldToCamera = mat4.create();
const reach = vec3.create();

/** Sets the view's matrix from a camera and, unless it is `frozen`, what it culls and chooses detail by. */
export function lookThrough(view: View, camera: number, canvas: HTMLCanvasElement, frozen: boolean): void {
  const fov = Camera.fov[camera] * RADIANS_PER_DEGREE;
  mat4.perspective(projection, fov, canvas.width / canvas.height, Camera.near[camera], Camera.far[camera]);
  matrixOf(worldToCamera, camera);
  if (!frozen) mat4.getTranslation(view.eye, worldToCamera);
  mat4.scale(view.rays, worldToCamera, vec3.set(reach, 1 / projection[0], 1 / projection[5], -1));
  mat4.invert(worldToCamera, worldToCamera);
  mat4.multiply(view.viewProjection, projection, worldToCamera);
  if (frozen) return;
  view.horizon?.lookFrom(view.eye);
  setFrustum(view.frustum, view.viewProjection);
  view.pixelsPerMetre = canvas.height / 2 / Math.tan(fov / 2);
}
