/** The list of painters: sets each up once its code is here, and runs them pass by pass. */
import type { CpuTimer, Profile } from '../engine/profile.ts';
import type { Gpu } from '../gl/gpu.ts';
import { compiled, ShaderError } from '../gl/program.ts';
import { reportProblem } from '../platform/problems.ts';
import { SortedQueue } from './blend-queue.ts';
import { compileEffects, type Finisher, finisher } from './effects.ts';
import {
  PASSES,
  type Painter,
  type PainterSetup,
  type Pass,
  type PostEffect,
  type SceneInput,
  setPassState,
} from './painter.ts';
import { useSceneTarget } from './scene-target.ts';
import type { View } from './view.ts';

export interface PainterEntry {
  readonly name: string;
  readonly essential: boolean;
  readonly linear: boolean;
  readonly timer: CpuTimer;
  /** Undefined while its code is loading. */
  setUp: PainterSetup | undefined;
}

/** One painter's part in one pass. */
interface PassCall {
  entry: PainterEntry;
  inputs: readonly SceneInput[];
  paint: (view: View) => void;
}

/** Runs of the sorted list that are timed apart. The rest count toward the last of those. */
const TIMED_RUNS = 16;

export interface Painters {
  /** False if one of them writes display colours into the scene. */
  readonly areLinear: boolean;
  readonly fillBackground: boolean;
  /** Whether all that cast shadows say where. */
  readonly boundCasters: boolean;
  /** Sets up those that are new. In play, each is left out until its programs have compiled. */
  update(): void;
  /** `announce` is given each painter's name before it runs. */
  run(pass: Pass, view: View, announce?: (name: string) => void): void;
  /** Brings up to date all that `gather`, the effects and `post` read. */
  resolve(isLinear: boolean): void;
  /** Draws the scene to the canvas, through the effects and the tone map, and leaves that bound. */
  finish(): void;
}

const effectsOf = (painters: (Painter | undefined)[]): PostEffect[] =>
  painters.flatMap((painter) => painter?.effect ?? []);

export function createPainters(gpu: Gpu, entries: PainterEntry[], profile: Profile): Painters {
  const painters: (Painter | undefined)[] = [];
  const calls = new Map<Pass, PassCall[]>(PASSES.map((pass) => [pass, []]));
  const scene = useSceneTarget(gpu);
  const queue = new SortedQueue();
  gpu.shared.u_waterSide = 0;
  let announceRun: ((name: string) => void) | undefined;
  let runs = 0;
  let areLinear = true;
  let fillBackground = false;
  let boundCasters = true;
  /** Display colours with no effect need no pass of their own: they are resolved into the canvas. */
  let isShown = false;
  let finish: Finisher | undefined;
  /** The one for the effects as they are now. It takes over when it has compiled. */
  let nextFinish: Finisher | undefined;

  function callsOf(pass: Pass): PassCall[] {
    return entries.flatMap((entry, i) => {
      const paint = painters[i]?.[pass]?.bind(painters[i]);
      return paint ? [{ entry, inputs: (pass === 'blended' && painters[i]?.inputs) || [], paint }] : [];
    });
  }

  function place(index: number, painter: Painter): void {
    if (painter.effect || painters[index]?.effect) nextFinish = undefined;
    painters[index] = painter;
    areLinear = painters.every((each, i) => entries[i].linear || !(each?.opaque || each?.drawBlended || each?.blended));
    fillBackground = painters.some((each) => each?.fillsBackground);
    boundCasters = painters.every((each) => !each?.shadow || each.boundsCasters);
    for (const pass of PASSES) calls.set(pass, callsOf(pass));
  }

  /** Until the next Gpu, so that a mended shader brings it back. Any other error is passed on. */
  function leaveOut(entry: PainterEntry, error: unknown): void {
    if (!(error instanceof ShaderError) || entry.essential || gpu.gl.isContextLost()) throw error;
    const text = `"${entry.name}" is left out of the picture. ${error.message}`;
    console.error(text);
    gpu.onDispose(reportProblem({ text: text.split('\n', 2).join(' ') }));
    place(entries.indexOf(entry), {});
  }

  function drawRun(index: number, items: Int32Array, count: number, side: number): void {
    const inputs = painters[index]?.inputs;
    if (runs++ < TIMED_RUNS) announceRun?.(entries[index].name);
    for (let k = 0; inputs && k < inputs.length; k++) scene.read(inputs[k]);
    setPassState(gpu.gl, 'blended');
    gpu.shared.u_waterSide = side;
    const outer = profile.charge(entries[index].timer);
    try {
      painters[index]?.drawBlended?.(items, count);
    } catch (error) {
      leaveOut(entries[index], error);
    }
    profile.charge(outer);
    gpu.shared.u_waterSide = 0;
  }

  function drawSorted(view: View, announce?: (name: string) => void): void {
    queue.begin(view.eye);
    for (let i = 0; i < painters.length; i++) {
      if (!painters[i]?.listBlended) continue;
      queue.painter = i;
      const outer = profile.charge(entries[i].timer);
      painters[i]?.listBlended?.(view, queue);
      profile.charge(outer);
    }
    announceRun = announce;
    runs = 0;
    queue.draw(drawRun);
  }

  function chooseFinish(): Finisher {
    nextFinish ??= finisher(gpu, effectsOf(painters));
    if (!finish || nextFinish.program.isReady) finish = nextFinish;
    return finish;
  }

  /** Adds one at a time, to learn which is at fault: it may be sound alone, but declare a name that another has. */
  function leaveOutBrokenEffects(): void {
    for (const [index, painter] of painters.entries())
      try {
        if (painter?.effect) compileEffects(gpu, effectsOf(painters.slice(0, index + 1))).use();
      } catch (error) {
        leaveOut(entries[index], error);
      }
  }

  return {
    get areLinear() {
      return areLinear;
    },
    get fillBackground() {
      return fillBackground;
    },
    get boundCasters() {
      return boundCasters;
    },
    resolve(isLinear) {
      isShown = !isLinear && !chooseFinish().hasEffects;
      scene.changed('color');
      if (isShown) scene.show();
      else scene.read('color');
      for (let i = 0; i < painters.length; i++) {
        const inputs = painters[i]?.inputs;
        for (let k = 0; inputs && k < inputs.length; k++) scene.read(inputs[k]);
      }
      scene.discard();
    },
    finish() {
      const { gl } = gpu;
      gl.bindFramebuffer(gl.FRAMEBUFFER, null);
      gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
      if (isShown) return;
      setPassState(gl, 'post');
      try {
        chooseFinish().draw();
      } catch (error) {
        if (!(error instanceof ShaderError)) throw error;
        leaveOutBrokenEffects();
        finish = undefined;
        chooseFinish().draw();
      }
    },
    update() {
      for (let i = 0; i < entries.length; i++) {
        const { setUp } = entries[i];
        if (painters[i] || !setUp) continue;
        try {
          const painter = setUp(gpu);
          const compiling = compiled(gpu);
          place(i, compiling ? {} : painter);
          if (compiling) gpu.track?.(compiling.then(() => place(i, painter)));
        } catch (error) {
          leaveOut(entries[i], error);
        }
      }
    },
    run(pass, view, announce) {
      if (pass === 'blended') drawSorted(view, announce);
      const due = calls.get(pass) as PassCall[];
      for (let i = 0; i < due.length; i++) {
        const { entry, inputs, paint } = due[i];
        announce?.(entry.name);
        for (let k = 0; k < inputs.length; k++) scene.read(inputs[k]);
        setPassState(gpu.gl, pass);
        const outer = profile.charge(entry.timer);
        try {
          paint(view);
        } catch (error) {
          leaveOut(entry, error);
        }
        profile.charge(outer);
      }
    },
  };
}
