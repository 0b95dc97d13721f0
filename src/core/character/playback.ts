/**
 * What one character is playing. A layer has a current track and any that are fading out, so a cross-fade may interrupt
 * another without a jump. The body's default track is the gait: idle, walk and run, which share one phase.
 */
import { smoothstep } from '../math.ts';
import type { ClipSet, Pace, SampledClip } from './clips.ts';
import { lastIndexAtOrBefore } from './curves.ts';
import { NODE_FLOATS } from './pose.ts';

export const DEFAULT_CLIP = -1;

export class Track {
  clip = DEFAULT_CLIP;
  time = 0;
  speed = 1;
  weight = 0;
  loops = true;
}

/** In a layer. With more at once, the faintest is dropped. */
const MOST_TRACKS = 6;

export class Layer {
  current = new Track();
  /** The first `fadingCount` are in use; the rest are kept for the next fade. */
  readonly fading: Track[] = [];
  fadingCount = 0;
  /** Seconds that the current track takes to reach full weight. */
  fade = 0;

  constructor() {
    this.current.weight = 1;
  }
}

export class Playback {
  readonly body = new Layer();
  readonly gesture = new Layer();
  /** Seconds that the next `advance` covers, and the model's own metres a second. */
  seconds = 0;
  groundSpeed = 0;
  easedSpeed = 0;
  /** The gait: how far it has left idle, how far from walk to run, and the strides taken. */
  moving = 0;
  running = 0;
  strides = 0;
  idleTime = 0;
  /** 1 if the left foot landed in the last advance, 2 for the right. */
  footstep = 0;
}

/** Finds a place among the fading tracks: a free one, or else the faintest's, whose weight the current track takes. */
function makeRoom(layer: Layer): number {
  const { fading } = layer;
  let at = 0;
  if (layer.fadingCount + 1 < MOST_TRACKS) at = layer.fadingCount++;
  else for (let i = 1; i < layer.fadingCount; i++) if (fading[i].weight < fading[at].weight) at = i;
  fading[at] ??= new Track();
  layer.current.weight += fading[at].weight;
  fading[at].weight = 0;
  return at;
}

/** Starts a fade to `clip`. The default has one track at most, and carries on from the weight that it has. */
export function switchClip(layer: Layer, clip: number): void {
  const { current, fading } = layer;
  if (clip === DEFAULT_CLIP && current.clip === clip) return;
  let at = clip === DEFAULT_CLIP ? layer.fadingCount - 1 : -1;
  while (at >= 0 && fading[at].clip !== clip) at--;
  if (at < 0) at = makeRoom(layer);
  layer.current = fading[at];
  layer.current.clip = clip;
  fading[at] = current;
}

/** Notes a footfall between two times, which may lie outside the clip. */
function listen(playback: Playback, { footfalls, duration }: SampledClip, from: number, to: number): void {
  const lap = from >= 0 && from < duration ? 0 : Math.floor(from / duration) * duration;
  for (let i = 0; i < footfalls.length; i++) {
    const time = lap + footfalls[i].time;
    const next = time > from ? time : time + duration;
    const last = time > from ? time - duration : time;
    if (to >= next || to < last) playback.footstep = footfalls[i].foot + 1;
  }
}

/** Only a track that is `heard` makes footsteps. */
export function advanceTrack(playback: Playback, track: Track, set: ClipSet, heard: boolean): void {
  if (track.clip === DEFAULT_CLIP) return;
  const clip = set.clips[track.clip];
  const { duration } = clip;
  const loops = track.loops && duration > 0;
  const unbounded = track.time + playback.seconds * track.speed;
  const time = loops ? unbounded : Math.min(Math.max(unbounded, 0), duration);
  if (heard && track.weight > 0.5) listen(playback, clip, track.time, time);
  track.time = loops && (time < 0 || time >= duration) ? time - Math.floor(time / duration) * duration : time;
}

function advanceLayer(playback: Playback, layer: Layer, set: ClipSet): void {
  const { current, fading } = layer;
  const heard = layer === playback.body;
  advanceTrack(playback, current, set, heard);
  if (layer.fadingCount === 0) return;
  const before = current.weight;
  current.weight = layer.fade > 0 ? Math.min(before + playback.seconds / layer.fade, 1) : 1;
  for (let i = 0; i < layer.fadingCount; i++) {
    advanceTrack(playback, fading[i], set, heard);
    fading[i].weight *= current.weight < 1 ? (1 - current.weight) / (1 - before) : 0;
  }
  if (current.weight === 1) layer.fadingCount = 0;
}

/** The share of the walk's own speed at which idle has faded out. */
const FULL_WALK = 0.6;
const EASING = 10;

function advanceGait(playback: Playback, { paces, clips }: ClipSet): void {
  const { seconds, groundSpeed, body } = playback;
  playback.idleTime += seconds;
  if (paces.length === 0 || (groundSpeed === 0 && playback.moving === 0)) return;
  const walk = paces[0];
  const run = paces[paces.length - 1];
  const speed = Math.abs(groundSpeed);
  const gap = (playback.easedSpeed - speed) * Math.exp(-EASING * seconds);
  const eased = Math.abs(gap) < walk.speed * 1e-3 ? speed : speed + gap;
  playback.easedSpeed = eased;
  playback.moving = Math.min(eased / (FULL_WALK * walk.speed), 1);
  playback.running = run === walk ? 0 : smoothstep(0.1, 0.8, (eased - walk.speed) / (run.speed - walk.speed));
  if (speed === 0) return;

  // The blended stride must carry the foot back exactly as fast as the ground passes.
  const reach = Math.max(playback.moving, Math.min(speed / (FULL_WALK * walk.speed), 1));
  const stride = walk.speed * walk.period * (1 - playback.running) + run.speed * run.period * playback.running;
  const before = playback.strides;
  playback.strides += (groundSpeed * seconds) / (stride * reach);
  if (body.current.clip !== DEFAULT_CLIP || playback.moving < 0.4) return;
  const { clip, start, period } = playback.running > 0.5 ? run : walk;
  listen(playback, clips[clip], start + before * period, start + playback.strides * period);
}

export function advance(playback: Playback, set: ClipSet): void {
  playback.footstep = 0;
  advanceLayer(playback, playback.body, set);
  advanceLayer(playback, playback.gesture, set);
  advanceGait(playback, set);
}

/** Two layers, and the gait blends two clips. */
const MOST_SAMPLES = MOST_TRACKS * 2 + 1;

/** The frames that make up a pose. */
export class Samples {
  count = 0;
  /** Four numbers each, as the pose shader reads them: a frame, how far to the next, a weight, and 1 for a gesture. */
  readonly values = new Float32Array(MOST_SAMPLES * 4);
  readonly clips = new Int32Array(MOST_SAMPLES);
}

const gaitTrack = new Track();

export function addSample(samples: Samples, { clips, times }: ClipSet, track: Track, isGesture: number): void {
  if (track.weight <= 0) return;
  const { firstFrame, lastFrame, duration } = clips[track.clip];
  if (track === gaitTrack && duration > 0) track.time -= Math.floor(track.time / duration) * duration;
  // Keys are often evenly spaced, and then a guess saves the search.
  let frame = firstFrame + (((track.time / duration) * (lastFrame - firstFrame)) | 0);
  if (!(frame >= firstFrame && frame < lastFrame && times[frame] <= track.time && track.time < times[frame + 1]))
    frame = lastIndexAtOrBefore(times, track, firstFrame, lastFrame - 1);
  const span = times[frame + 1] - times[frame];
  const at = samples.count * 4;
  samples.clips[samples.count++] = track.clip;
  samples.values[at] = frame;
  samples.values[at + 1] = span > 0 ? Math.min((track.time - times[frame]) / span, 1) : 1;
  samples.values[at + 2] = track.weight;
  samples.values[at + 3] = isGesture;
}

function addPace(samples: Samples, set: ClipSet, playback: Playback, track: Track, pace: Pace): void {
  gaitTrack.clip = pace.clip;
  gaitTrack.time = pace.start + playback.strides * pace.period;
  gaitTrack.weight = track.weight * playback.moving * (pace === set.paces[0] ? 1 - playback.running : playback.running);
  addSample(samples, set, gaitTrack, 0);
}

function addTrack(samples: Samples, set: ClipSet, playback: Playback, track: Track, isGesture: number): void {
  if (track.weight <= 0) return;
  if (track.clip !== DEFAULT_CLIP) addSample(samples, set, track, isGesture);
  else if (!isGesture) {
    gaitTrack.clip = set.idle;
    gaitTrack.time = playback.idleTime;
    gaitTrack.weight = track.weight * (1 - playback.moving);
    addSample(samples, set, gaitTrack, 0);
    for (let i = 0; i < set.paces.length; i++) addPace(samples, set, playback, track, set.paces[i]);
  }
}

/** The body's samples come first. */
export function collectSamples(samples: Samples, set: ClipSet, playback: Playback): void {
  samples.count = 0;
  for (let isGesture = 0; isGesture < 2; isGesture++) {
    const layer = isGesture ? playback.gesture : playback.body;
    addTrack(samples, set, playback, layer.current, isGesture);
    for (let i = 0; i < layer.fadingCount; i++) addTrack(samples, set, playback, layer.fading[i], isGesture);
  }
}

/** Blends samples into a pose. pose.frag does the same on the GPU. */
export function blendPose(pose: Float32Array, samples: Samples, { poses }: ClipSet, upperBody: Float32Array): void {
  const { values, count } = samples;
  let gestures = 0;
  for (let i = 0; i < count * 4; i += 4) gestures += values[i + 2] * values[i + 3];
  pose.fill(0);
  for (let i = 0; i < count * 4; i += 4) {
    const frame = (values[i] | 0) * pose.length;
    const t = values[i + 1];
    for (let node = 0, at = 0; at < pose.length; node++, at += NODE_FLOATS) {
      const weight = values[i + 2] * (values[i + 3] ? upperBody[node] : 1 - gestures * upperBody[node]);
      const from = frame + at;
      let agreement = 0;
      for (let k = 0; k < 4; k++) agreement += pose[at + k] * poses[from + k];
      for (let k = 0; k < NODE_FLOATS; k++) {
        const value = poses[from + k] * (1 - t) + poses[from + pose.length + k] * t;
        pose[at + k] += value * weight * (k < 4 && agreement < 0 ? -1 : 1);
      }
    }
  }
  normalizeRotations(pose);
}

function normalizeRotations(pose: Float32Array): void {
  for (let at = 0; at < pose.length; at += NODE_FLOATS) {
    let squared = 0;
    for (let k = 0; k < 4; k++) squared += pose[at + k] * pose[at + k];
    const length = Math.sqrt(squared);
    for (let k = 0; k < 4; k++) pose[at + k] /= length;
  }
}

/** The weights that the clips give the shapes. A gesture has a say only if its clip moves any. */
export function blendShapes(weights: Float32Array, samples: Samples, { shapes, restShapes, clips }: ClipSet): void {
  const { values, count } = samples;
  let moved = false;
  for (let sample = 0; sample < count; sample++) moved ||= clips[samples.clips[sample]].movesShapes;
  if (!moved) {
    for (let k = 0; k < weights.length; k++) weights[k] = restShapes[k];
    return;
  }
  let left = 1;
  weights.fill(0);
  for (let sample = count - 1; sample >= 0; sample--) {
    const i = sample * 4;
    if (values[i + 3] && !clips[samples.clips[sample]].movesShapes) continue;
    const weight = values[i + 2] * (values[i + 3] ? 1 : left);
    left -= weight * values[i + 3];
    const t = values[i + 1];
    for (let k = 0, at = (values[i] | 0) * weights.length; k < weights.length; k++, at++)
      weights[k] += (shapes[at] * (1 - t) + shapes[at + weights.length] * t) * weight;
  }
}
