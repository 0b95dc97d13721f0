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
import type { Clock } from '../../src/engine/clock.ts';
import type { Ground } from '../../src/ground/ground.ts';
import { heightAt } from '../../src/ground/heightfield.ts';
import type { Water } from '../../src/ground/water.ts';
import { clamp, damp, lerp, smoothstep } from '../../src/math/scalar.ts';
import { HEIGHT, RADIUS } from '../collision/capsule-size.ts';
import { vector } from '../collision/triangle-set.ts';
import type { Obstacles } from './obstacles.ts';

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
const NO_OBSTACLES: Obstacles = { sweep: () => Infinity, hitIsNear: () => false, terrainUnder: () => -Infinity };

const [head, toPivot, pivot, back, probe] = [vector(), vector(), vector(), vector(), vector()];

export class Boom {
  readonly eye = vector();
  pitch = 0;
  obstacles = NO_OBSTACLES;
  private readonly lastHead = vector(Infinity, 0, 0);
  private readonly lag = vector();
  /** From 1 in the third person to 0 in the first. */
  private outside = 0;
  /** Metres that it would like, and that there is room for. */
  private wanted = 0;
  private length = 0;
  /** Radians added to the player's pitch. */
  private lift = 0;
  /** Against the usual walker's height. */
  private stature = 1;
  /** Whether the part of the boom in hand is under the terrain. */
  private isBelow = false;

  constructor(
    private readonly ground: Ground,
    private readonly water: Water,
    private readonly camera: number,
  ) {}

  /** `steady` leaves out the motion that the player did not ask for. `height` is that of whoever is followed. */
  update(time: Clock, steady: boolean, height: number): void {
    this.stature = height / HEIGHT;
    positionOf(head, Follow.target[this.camera])[1] += (HEIGHT - RADIUS) * this.stature;
    const teleported = vec3.squaredDistance(head, this.lastHead) > TELEPORT_METRES ** 2;
    // As if all had long since settled.
    const seconds = teleported ? Infinity : time.delta;
    if (teleported) vec3.copy(this.lastHead, head);
    const outdoors =
      !this.ground.isUnderground(head[0], head[1], head[2]) &&
      this.obstacles.sweep(head, UP, HIGHEST_CEILING, 0.05, 'view') === Infinity;
    this.aim(outdoors, steady, seconds);
    this.trail(steady, seconds);
    this.placePivot();
    this.extend(this.roomAboveGround(this.roomAmongProps()), seconds);
  }

  private aim(outdoors: boolean, steady: boolean, seconds: number): void {
    const { camera } = this;
    this.outside = damp(this.outside, 1 - Follow.firstPerson[camera], ZOOM_RATE, seconds);
    const wanted = Math.min(Follow.distance[camera] + Follow.pullBack[camera], outdoors ? Infinity : INDOOR_LENGTH);
    this.wanted = damp(this.wanted, wanted, outdoors ? ZOOM_RATE : GROW_RATE, seconds);
    this.lift = damp(this.lift, outdoors && !steady ? this.slopeLift() : 0, LIFT_RATE, seconds);
    this.pitch = Math.min(Follow.pitch[camera] + this.lift * this.outside, STEEPEST_PITCH);
    // The boom swings and the pivot stays, or the view would jerk sideways at each doorpost.
    const yaw = Follow.yaw[camera] + Follow.shoulder[camera];
    back[0] = -Math.sin(yaw) * Math.cos(this.pitch);
    back[1] = Math.sin(this.pitch);
    back[2] = -Math.cos(yaw) * Math.cos(this.pitch);
  }

  /** On the way down a hill, the camera rises with the slope rather than closing in. */
  private slopeLift(): number {
    const yaw = Follow.yaw[this.camera];
    const behind = this.wanted;
    const ground = heightAt(this.ground.field, head[0] - Math.sin(yaw) * behind, head[2] - Math.cos(yaw) * behind);
    const slope = Math.atan((ground - (head[1] - (HEIGHT - RADIUS) * this.stature)) / behind);
    return clamp(slope * 0.9 - 0.1, 0, 0.55) + Follow.tilt[this.camera];
  }

  /** Solves the lag exactly for a head that moved evenly through the frame, so uneven frames do not shake it. */
  private trail(steady: boolean, seconds: number): void {
    const { lag, lastHead } = this;
    const slack = steady ? 0 : this.outside;
    for (let axis = 0; axis < 3 && seconds > 0; axis++) {
      const elapsed = lerp(TIGHT_RATE, axis === 1 ? RISE_RATE : TRAIL_RATE, slack) * seconds;
      const kept = Math.exp(-elapsed);
      lag[axis] = lag[axis] * kept - ((head[axis] - lastHead[axis]) * (1 - kept)) / elapsed;
    }
    lag[1] = clamp(lag[1], -0.7, 1.5);
    vec3.copy(lastHead, head);
    toPivot[0] = lag[0] * slack;
    toPivot[1] = lag[1] + (PIVOT_HEIGHT - HEIGHT + RADIUS) * this.stature;
    toPivot[2] = lag[2] * slack;
  }

  private placePivot(): void {
    const reach = vec3.length(toPivot);
    vec3.normalize(toPivot, toPivot);
    const room = this.obstacles.sweep(head, toPivot, reach, CLEARANCE + 0.01, 'eye');
    vec3.scaleAndAdd(pivot, head, toPivot, Math.min(room, reach));
    this.isBelow = this.ground.holes.length > 0 && head[1] < heightAt(this.ground.field, head[0], head[2]);
    if (!this.isBelow) pivot[1] -= Math.min(this.roomAt(pivot), 0);
  }

  /** Metres to spare from the terrain and the water. Ask of points in turn from the head, as a hole changes sides. */
  private roomAt(point: vec3): number {
    const { ground, water } = this;
    const height = point[1] - heightAt(ground.field, point[0], point[2]);
    const overWater = point[1] - water.surfaceAt(point[0], point[2], point[1]) - CLEARANCE;
    if (!ground.holeAt(point[0], point[2]))
      return Math.min(this.isBelow ? -height - CLEARANCE : height - ABOVE_GROUND, overWater);
    this.isBelow = height < 0;
    return Math.min(ABOVE_GROUND, overWater);
  }

  private roomAmongProps(): number {
    return Math.min(this.wanted, this.obstacles.sweep(pivot, back, this.wanted, CLEARANCE, 'view'));
  }

  /** How much of `room` is clear of the terrain and the water. */
  private roomAboveGround(room: number): number {
    const samples = Math.ceil(room / 0.25);
    let lastHeight = Math.max(this.roomAt(pivot), 0);
    for (let sample = 1; sample <= samples; sample++) {
      vec3.scaleAndAdd(probe, pivot, back, (room * sample) / samples);
      const height = this.roomAt(probe);
      if (height < 0) return (room * (sample - height / (height - lastHeight))) / samples;
      lastHeight = height;
    }
    return room;
  }

  private extend(room: number, seconds: number): void {
    this.length = Math.min(damp(this.length, room, GROW_RATE, seconds), room);
    vec3.scaleAndAdd(this.eye, pivot, back, this.length * this.outside);
    this.leaveTrunks();
    this.pitch -= HEADROOM * smoothstep(INDOOR_LENGTH, 4, this.length * this.outside);
  }

  /** Trunks may cross the view, or the camera would leap at each one in a wood; but the eye never enters one. */
  private leaveTrunks(): void {
    const length = this.length * this.outside;
    for (let from = 0, room = 0; from < length; from += room + CLEARANCE) {
      room = this.obstacles.sweep(vec3.scaleAndAdd(probe, pivot, back, from), back, length - from, CLEARANCE, 'eye');
      if (room === Infinity || !this.obstacles.hitIsNear(this.eye, CLEARANCE)) continue;
      this.length = from + room;
      vec3.scaleAndAdd(this.eye, pivot, back, this.length);
      return;
    }
  }
}
