/**
 * A cube of shadow maps for each slot, as six layers of one texture. Only the faces that light something in view are drawn.
 *
 * A light that stands still keeps a second cube of what else stands still. Each frame, what moves is drawn over a copy of
 * that, and a face in which nothing moves costs nothing. A light that moves draws everything.
 * While frames are short, a still light that is far off does so only in every other one.
 */
import { mat4, vec3 } from 'gl-matrix';
import { Light } from '../../components/light.ts';
import type { Clock } from '../../src/engine/clock.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import { createShadowLayers, createTarget } from '../../src/gl/texture.ts';
import { setFrustum } from '../../src/math/frustum.ts';
import type { Renderer } from '../../src/render/renderer.ts';
import { createView, type View } from '../../src/render/view.ts';
import { aimFace, FACES, isFaceSeen } from './cube-faces.ts';
import type { VisibleLight } from './visible.ts';

/** Texels by which a face overlaps its neighbours, for the filter. */
const BORDER = 2;
/** Casters have the detail for a map with texels of this many metres. Shadows are soft, and hide what is finer. */
const CASTER_DETAIL = 0.06;
/** A map reaches so much farther than its light, whose range may change as it flickers. */
const SLACK = 1.25;
/** Metres from the eye, and seconds a frame, at which a walker moves by about a pixel. */
const [FAR_OFF, SHORT_FRAME] = [18, 0.02];

/** What one slot's maps were drawn for. The last three have a bit for each face. */
export class Cube {
  readonly position = vec3.create();
  near = 0;
  far = 0;
  isMoving = false;
  /** The frame in which it was last drawn. */
  frame = 0;
  /** The faces whose still casters are kept, and those whose map holds them and nothing else. */
  kept = 0;
  clean = 0;
  /** The faces that were drawn in that frame. */
  drawn = 0;
}

export class ShadowMaps {
  readonly cubes: Cube[];
  /** The share of a map's side that spans 90°. */
  readonly span: number;
  private readonly targets: WebGLFramebuffer[];
  private readonly keptTargets: WebGLFramebuffer[];
  private readonly view: View;
  private readonly projection = mat4.create();
  private castersVersion = -1;

  constructor(
    private readonly gpu: Gpu,
    private readonly renderer: Renderer,
    slots: number,
    readonly size: number,
  ) {
    const [shown, kept] = [0, 1].map(() => createShadowLayers(gpu, size, slots * FACES));
    [this.targets, this.keptTargets] = [shown, kept].map((texture) =>
      Array.from({ length: slots * FACES }, (_, layer) => createTarget(gpu, texture, layer, gpu.gl.DEPTH_ATTACHMENT)),
    );
    gpu.shared.u_lightShadowMaps = shown;
    this.cubes = Array.from({ length: slots }, () => new Cube());
    this.span = 1 - (2 * BORDER) / size;
    this.view = { ...createView(), pixelsPerMetre: size / 2, texelSize: CASTER_DETAIL };
  }

  /** Fits a slot's cube to its light, before it is drawn. */
  aim(slot: number, { entity, position, range }: VisibleLight): Cube {
    const cube = this.cubes[slot];
    const near = Light.housing[entity] > 0 ? Light.housing[entity] : 0.05;
    const reach = Math.max(range, near * 2);
    const fits = near === cube.near && reach <= cube.far && reach * SLACK * SLACK > cube.far;
    cube.isMoving = !fits || !vec3.exactEquals(position, cube.position);
    if (cube.isMoving) cube.kept = cube.clean = 0;
    vec3.copy(cube.position, position);
    cube.near = near;
    if (!fits) cube.far = reach * SLACK;
    return cube;
  }

  draw(slot: number, light: VisibleLight, camera: View, { frame, delta }: Clock): void {
    const { view, projection, renderer, cubes, size } = this;
    if (this.castersVersion !== renderer.castersVersion)
      for (let i = 0; i < cubes.length; i++) cubes[i].kept = cubes[i].clean = 0;
    this.castersVersion = renderer.castersVersion;
    const cube = cubes[slot];
    mat4.perspective(projection, 2 * Math.atan(1 / this.span), 1, cube.near, cube.far);
    vec3.copy(view.eye, cube.position);
    view.reach = light.range;
    this.gpu.gl.viewport(0, 0, size, size);
    const isSlow = delta > 0 && delta < SHORT_FRAME && vec3.distance(cube.position, camera.eye) > FAR_OFF;
    const resting = isSlow && (frame + slot) % 2 === 0 && cube.frame === frame - 1 ? cube.drawn & cube.kept : 0;
    cube.frame = frame;
    cube.drawn = 0;
    for (let face = 0; face < FACES; face++) {
      if (resting & (1 << face) || !isFaceSeen(face, light, camera.frustum)) continue;
      cube.drawn |= 1 << face;
      aimFace(view.viewProjection, face, projection, cube.position);
      setFrustum(view.frustum, view.viewProjection);
      // Nothing beyond the light's range can shade what it lights. The far plane is the frustum's last.
      view.frustum[23] -= Math.max(cube.far - light.range, 0) * +cube.isMoving;
      if (cube.isMoving) this.drawAfresh(this.targets[slot * FACES + face], false);
      else this.drawOverKept(cube, slot * FACES + face, 1 << face);
    }
  }

  private drawAfresh(target: WebGLFramebuffer, staticOnly: boolean): void {
    const { gl } = this.gpu;
    gl.bindFramebuffer(gl.FRAMEBUFFER, target);
    gl.depthMask(true);
    gl.clear(gl.DEPTH_BUFFER_BIT);
    this.view.staticOnly = staticOnly;
    this.view.movingOnly = false;
    this.renderer.drawCasters(this.view);
  }

  private drawOverKept(cube: Cube, layer: number, bit: number): void {
    const { gl, counts } = this.gpu;
    const { size, view } = this;
    if (!(cube.kept & bit)) this.drawAfresh(this.keptTargets[layer], true);
    cube.kept |= bit;
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.targets[layer]);
    if (!(cube.clean & bit)) {
      gl.bindFramebuffer(gl.READ_FRAMEBUFFER, this.keptTargets[layer]);
      gl.blitFramebuffer(0, 0, size, size, 0, 0, size, size, gl.DEPTH_BUFFER_BIT, gl.NEAREST);
    }
    const { draws } = counts;
    view.staticOnly = false;
    view.movingOnly = true;
    this.renderer.drawCasters(view);
    cube.clean = counts.draws === draws ? cube.clean | bit : cube.clean & ~bit;
  }
}
