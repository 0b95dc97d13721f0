/**
 * Where the follow camera goes: on a boom from a pivot that trails the walker's head.
 *
 *     eye o──────────o pivot        Both legs are swept with a sphere, which starts inside the walker's own capsule
 *                     \             and so in free space. The boom shortens at once, and grows back gently.
 *                      o head
 */
import { vec3 } from 'gl-matrix';
import { Follow } from '../../components/follow.ts';
import { positionOf } from '../../components/transform.ts';
import { HEIGHT, RADIUS } from '../../src/core/collision/capsule.ts';
import { castSphere, createHit } from '../../src/core/collision/casts.ts';
import { vector } from '../../src/core/collision/patch.ts';
import { boxAround, emptyBox, overlaps, type Solid } from '../../src/core/collision/solids.ts';
import { clamp, damp, lerp, smoothstep } from '../../src/core/math.ts';
import { heightAt } from '../../src/core/terrain/heightfield.ts';
import type { Clock } from '../../src/engine/clock.ts';
import type { Colliders } from '../../src/engine/colliders.ts';

/** Metres round the eye that stay clear of props and water. */
export const CLEARANCE = 0.24;
export const STEEPEST_PITCH = 1.4;
/** More, over terrain: slopes come nearer than their height says, and grass stands on them. */
const ABOVE_GROUND = 0.55;
const PIVOT_HEIGHT = 1.48;
/** Radians that the view looks up from the boom, given room: more sky, and the head off the line of travel. */
const HEADROOM = 0.08;
const INDOOR_LENGTH = 2.6;
const HIGHEST_CEILING = 3;
/** A head that moves further than this in a frame was teleported. */
const TELEPORT_METRES = 6;

/** Rates, per second, at which things catch up. Height trails most, which softens jumps and stairs. */
const TRAIL_RATE = 13;
const RISE_RATE = 7;
const TIGHT_RATE = 30;
const GROW_RATE = 3;
const ZOOM_RATE = 9;
const LIFT_RATE = 2.2;

const UP = vector(0, 1, 0);
const hit = createHit();
const nearEye = emptyBox();
const [head, pivot, back, probe] = [vector(), vector(), vector(), vector()];

export class Boom {
  readonly eye = vector();
  pitch = 0;
  private readonly lastHead = vector(Infinity, 0, 0);
  private readonly lag = vector();
  /** From 0 in the third person to 1 in the first. */
  private inside = 0;
  private wanted = 0;
  private length = 0;
  private lift = 0;
  /** What this frame counts for. Fractions are kept in fields, as V8 allocates for each one passed between methods. */
  private seconds = 0;

  constructor(
    private readonly colliders: Colliders,
    private readonly camera: number,
  ) {}

  /** `steady` leaves out the motion that the player did not ask for. */
  update(time: Clock, steady: boolean): void {
    positionOf(head, Follow.target[this.camera])[1] += HEIGHT - RADIUS;
    const teleported = vec3.squaredDistance(head, this.lastHead) > TELEPORT_METRES ** 2;
    // As if all had long since settled.
    this.seconds = teleported ? Infinity : time.delta;
    if (teleported) vec3.copy(this.lastHead, head);
    this.aim(!castSphere(hit, this.colliders.solids, head, UP, HIGHEST_CEILING, 0.05, true), steady);
    this.trail(steady);
    this.extend();
  }

  /** Chooses the boom's direction, and the length that it would like. */
  private aim(outdoors: boolean, steady: boolean): void {
    const { camera, seconds } = this;
    const wanted = outdoors ? Follow.distance[camera] : Math.min(Follow.distance[camera], INDOOR_LENGTH);
    this.inside = damp(this.inside, Follow.firstPerson[camera], ZOOM_RATE, seconds);
    this.wanted = damp(this.wanted, wanted, outdoors ? ZOOM_RATE : GROW_RATE, seconds);
    this.lift = damp(this.lift, outdoors && !steady ? this.slopeBehind() : 0, LIFT_RATE, seconds);
    this.pitch = Math.min(Follow.pitch[camera] + this.lift * (1 - this.inside), STEEPEST_PITCH);
    back[0] = -Math.sin(Follow.yaw[camera]) * Math.cos(this.pitch);
    back[1] = Math.sin(this.pitch);
    back[2] = -Math.cos(Follow.yaw[camera]) * Math.cos(this.pitch);
  }

  /** Solves the lag exactly for a head that moved evenly through the frame, so uneven frames do not shake it. */
  private trail(steady: boolean): void {
    const { lag, lastHead, seconds } = this;
    const tightness = steady ? 1 : this.inside;
    for (let axis = 0; axis < 3 && seconds > 0; axis++) {
      const elapsed = lerp(axis === 1 ? RISE_RATE : TRAIL_RATE, TIGHT_RATE, tightness) * seconds;
      const kept = Math.exp(-elapsed);
      lag[axis] = lag[axis] * kept - ((head[axis] - lastHead[axis]) * (1 - kept)) / elapsed;
    }
    lag[1] = clamp(lag[1], -0.7, 1.5);
    vec3.copy(lastHead, head);
    vec3.set(probe, lag[0] * (1 - tightness), lag[1] + PIVOT_HEIGHT - HEIGHT + RADIUS, lag[2] * (1 - tightness));
    let reach = vec3.length(probe);
    vec3.normalize(probe, probe);
    if (castSphere(hit, this.colliders.solids, head, probe, reach, CLEARANCE + 0.01)) reach = hit.distance;
    vec3.scaleAndAdd(pivot, head, probe, reach);
    pivot[1] = Math.max(pivot[1], this.floorUnder(pivot));
  }

  /** Puts the eye as far along the boom as there is room for. */
  private extend(): void {
    const room = this.roomBehind();
    this.length = Math.min(room, damp(this.length, room, GROW_RATE, this.seconds));
    vec3.scaleAndAdd(this.eye, pivot, back, this.length * (1 - this.inside));
    this.leaveTrunks();
    this.pitch -= HEADROOM * smoothstep(INDOOR_LENGTH, 4, this.length * (1 - this.inside));
  }

  /** On the way down a hill, the camera rises with the slope rather than closing in. */
  private slopeBehind(): number {
    const yaw = Follow.yaw[this.camera];
    const { wanted } = this;
    const ground = heightAt(this.colliders.field, head[0] - Math.sin(yaw) * wanted, head[2] - Math.cos(yaw) * wanted);
    return clamp(Math.atan2(ground - (head[1] - HEIGHT + RADIUS), wanted) * 0.9 - 0.1, 0, 0.55);
  }

  private floorUnder(point: vec3): number {
    const { field, waterLevel } = this.colliders;
    return Math.max(heightAt(field, point[0], point[2]) + ABOVE_GROUND, waterLevel + CLEARANCE);
  }

  private roomBehind(): number {
    const { wanted } = this;
    const room = castSphere(hit, this.colliders.solids, pivot, back, wanted, CLEARANCE, true) ? hit.distance : wanted;
    const samples = Math.ceil(room / 0.25);
    let lastHeight = pivot[1] - this.floorUnder(pivot);
    for (let sample = 1; sample <= samples; sample++) {
      vec3.scaleAndAdd(probe, pivot, back, (room * sample) / samples);
      const height = probe[1] - this.floorUnder(probe);
      if (height < 0) return (room * (sample - height / (height - lastHeight))) / samples;
      lastHeight = height;
    }
    return room;
  }

  /** Trunks may cross the view, or the camera would leap at each one in a wood; but the eye never enters one. */
  private leaveTrunks(): void {
    const { solids } = this.colliders;
    const length = this.length * (1 - this.inside);
    boxAround(nearEye, this.eye, this.eye, CLEARANCE);
    for (let from = 0; from < length; from += hit.distance + CLEARANCE) {
      vec3.scaleAndAdd(probe, pivot, back, from);
      if (!castSphere(hit, solids, probe, back, length - from, CLEARANCE)) return;
      if (!overlaps(solids.byId.get(hit.entity) as Solid, nearEye)) continue;
      this.length = from + hit.distance;
      vec3.scaleAndAdd(this.eye, pivot, back, this.length);
      return;
    }
  }
}
