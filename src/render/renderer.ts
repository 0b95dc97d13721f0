/**
 * Draws the frame: prepare → shadow → opaque → blended → gather → effects and tone map → post.
 * The scene is multisampled, and holds linear light where the device and every painter allow it.
 */

import { vec3 } from 'gl-matrix';
import { type App, resource } from '../engine/app.ts';
import { useWaitingToPlay } from '../engine/first-frame.ts';
import { createGpu, type Gpu, gpuName, openContext } from '../gl/gpu.ts';
import { finishPrograms } from '../gl/program.ts';
import type { Defines } from '../gl/shader.ts';
import { createGpuTimer, type GpuTimer, type PassTimeListener } from '../gl/timer.ts';
import { InputError } from '../util/errors.ts';
import { useCamera } from './camera.ts';
import { type Cascades, createCascades } from './cascades.ts';
import { createFrameUniforms, FRAME_DEFINES, type FrameUniforms, frameUploader, frameWriter } from './frame.ts';
import { createLandShadow } from './land-shadow.ts';
import type { PainterSetup } from './painter.ts';
import { createPainters, type PainterEntry, type Painters } from './painters.ts';
import { type Quality, qualityNamed } from './quality.ts';
import { type SceneTarget, useSceneTarget } from './scene-target.ts';
import { shareTextures } from './shared-textures.ts';
import { createView, lookThrough, type View } from './view.ts';

/** `bricks` swaps the terrain's textures for the worst case for stretching. */
const DEBUG_VIEWS = ['none', 'bricks', 'albedo', 'normals'] as const;

/** Metres. */
const EVERYWHERE = 1e9;

/** How a painter is added. */
export interface PainterOptions {
  /**
   * Its `opaque` and `blended` passes write only what `shade`, `present` or `fromDisplay` return, so they can blend in
   * linear light. While a painter without this draws in those passes, the whole scene blends display colours.
   */
  linear?: boolean;
  /** Stop the game if one of its shaders does not compile. Otherwise the page says so, and goes on without it. */
  essential?: boolean;
}

export interface Renderer {
  /**
   * `setUp` runs before the next frame, and again after a lost context, a shader reload or a change of quality.
   * A promise of one, from `app.assets.stream`, keeps its place in the order while its code loads.
   */
  addPainter(name: string, setUp: PainterSetup | Promise<PainterSetup>, options?: PainterOptions): void;
  /** The camera's view, as of the last frame. */
  readonly view: View;
  /** Features write their own part of it in `prepare`. */
  readonly frame: FrameUniforms;
  quality: Quality;
  /** Scale the canvas's sides and the distances of detail, on top of the quality. Cheap to change. */
  resolutionScale: number;
  detailScale: number;
  /** Compiled into the shaders, so a change sets every painter up again. */
  shadows: boolean;
  /** False draws as a device without float targets does: each shader tone maps, and display colours blend. */
  hdr: boolean;
  /** Keeps culling and detail as they are while the camera moves on. */
  frozen: boolean;
  debugView: (typeof DEBUG_VIEWS)[number];
  /** Undefined before the first frame, while the context is lost, and in Node. */
  readonly gpu: Gpu | undefined;
  /** Whether this browser can time passes on the GPU. */
  readonly timesPasses: boolean;
  /** Set it to have passes timed. Times arrive a few frames after `time.frame`. */
  onPassTime: PassTimeListener | undefined;
  /** Call when something that casts a shadow and does not move has come, gone or changed. */
  invalidateShadows(): void;
  /** Goes up with each such call. */
  castersVersion: number;
  /** Runs every painter's `shadow` from a view, into the bound depth target. Call it in `shadowMaps`. */
  drawCasters(view: View): void;
  /** Runs every painter's `reflected` from a view, into the bound float target, with no exposure. Call it in `gather`. */
  drawReflected(view: View): void;
  /** Defined in every program. Set them as a plugin starts, or call `rebuild` after. */
  readonly defines: Defines;
  /** Has every painter set up again, as after a change to the level's settings. */
  rebuild(): void;
}

/** All that is rebuilt together. */
interface Pipeline {
  gpu: Gpu;
  quality: Quality;
  timer: GpuTimer;
  scene: SceneTarget;
  cascades: Cascades;
  uploadFrame: (view: View) => void;
  updateLandShadow: () => void;
  painters: Painters;
}

/** The frame's passes, to which `addPainter` adds what a plugin draws. */
export const useRenderer = resource((app): Renderer => {
  const entries: PainterEntry[] = [];
  let pipeline: Pipeline | undefined;
  const held = createFrameUniforms().block;
  const renderer: Renderer = {
    addPainter(name, setUp, { essential = false, linear = false } = {}) {
      const entry: PainterEntry = {
        name,
        essential,
        linear,
        timer: app.profile.timer(`draw ${name}`),
        setUp: undefined,
      };
      entries.push(entry);
      const take = (arrived: PainterSetup): void => {
        entry.setUp = arrived;
      };
      if (typeof setUp === 'function') take(setUp);
      else app.assets.track(setUp.then(take));
    },
    view: createView(),
    frame: createFrameUniforms(),
    quality: qualityNamed(app.options.get('quality') ?? 'high'),
    resolutionScale: 1,
    detailScale: 1,
    shadows: true,
    hdr: app.options.get('hdr') !== '0',
    frozen: false,
    debugView: debugViewNamed(app.options.get('debug') ?? 'none'),
    get gpu() {
      return pipeline?.gpu;
    },
    get timesPasses() {
      return pipeline?.timer.available ?? false;
    },
    onPassTime: undefined,
    invalidateShadows() {
      renderer.castersVersion++;
      pipeline?.cascades.invalidate();
    },
    castersVersion: 0,
    drawCasters(from) {
      // Empty, for the painters to grow, or else everywhere.
      const reach = pipeline?.painters.boundCasters ? -EVERYWHERE : EVERYWHERE;
      from.casterBounds.min.fill(-reach);
      from.casterBounds.max.fill(reach);
      pipeline?.uploadFrame(from);
      pipeline?.painters.run('shadow', from);
    },
    drawReflected(from) {
      const { frame } = renderer;
      held.set(frame.block);
      frame.u_eye.set(from.eye);
      frame.u_viewRays.set(from.rays);
      frame.u_pixelsPerMetre[0] = from.pixelsPerMetre;
      frame.u_exposure[0] = frame.u_linear[0] = 1;
      pipeline?.uploadFrame(from);
      pipeline?.painters.run('reflected', from);
      frame.block.set(held);
      pipeline?.uploadFrame(renderer.view);
    },
    defines: {},
    rebuild() {
      pipeline?.gpu.dispose();
      pipeline = undefined;
    },
  };
  const { canvas, signal } = app;
  if (!canvas) return renderer;

  const gl = openContext(canvas);
  const onLost = (event: Event): void => {
    // Without this, the browser never offers the context back.
    event.preventDefault();
    renderer.rebuild();
  };
  canvas.addEventListener('webglcontextlost', onLost, { signal });
  addEventListener('shaderchange', renderer.rebuild, { signal });
  app.onDispose(renderer.rebuild);
  const fitCanvas = canvasFitter(app, canvas, renderer);
  const drawFrame = frameDrawer(app, canvas, renderer);

  const compilesInPlay = app.assets.playsEarly && gl.getExtension('KHR_parallel_shader_compile') !== null;

  function drawInPlay(drawn: Pipeline): void {
    drawFrame(drawn);
    // A pipeline's first frame waits for its programs, as there is nothing else to show.
    if (!compilesInPlay || drawn.gpu.track) return;
    finishPrograms(drawn.gpu);
    drawn.gpu.track = app.assets.track;
  }

  function withPipeline(draw?: (pipeline: Pipeline) => void): void {
    if (gl.isContextLost() || !fitCanvas()) return;
    const { quality, shadows } = renderer;
    if (pipeline && (pipeline.quality !== quality || pipeline.gpu.defines.SUN_SHADOWS !== shadows)) renderer.rebuild();
    try {
      pipeline ??= createPipeline(gl, app, renderer, entries);
      pipeline.painters.update();
      draw?.(pipeline);
    } catch (error) {
      // A context lost in the middle of a frame makes GL calls fail. That is no fault: wait for it to come back.
      if (!gl.isContextLost()) throw error;
    }
  }

  useWaitingToPlay(app).listen(() => withPipeline());
  app.addSystem('render', 'renderer', () => withPipeline(drawInPlay));
  return renderer;
});

function debugViewNamed(name: string): Renderer['debugView'] {
  const view = DEBUG_VIEWS.find((known) => known === name);
  if (!view) throw new InputError(`debug=${name}: expected ${DEBUG_VIEWS.join(', ')}`);
  return view;
}

/**
 * GLSL cannot ask for a level of a layered shadow map. Zero gradients say as much, and are all that Direct3D takes in a
 * loop, but NVIDIA's own drivers read several times slower with them. The maps have one level, so either way is exact.
 */
function shadowTapDefine(gl: WebGL2RenderingContext): Defines {
  const name = gpuName(gl);
  const isPlain = name.includes('NVIDIA') && !name.includes('Direct3D');
  return { 'SHADOW_TAP(map, at)': isPlain ? 'texture(map, at)' : 'textureGrad(map, at, vec2(0.), vec2(0.))' };
}

function createPipeline(gl: WebGL2RenderingContext, app: App, renderer: Renderer, entries: PainterEntry[]): Pipeline {
  const { frame, quality, shadows } = renderer;
  const samples = Math.min(quality.samples, gl.getParameter(gl.MAX_SAMPLES));
  const gpu = createGpu(gl, {
    ...FRAME_DEFINES,
    ...shadowTapDefine(gl),
    ...renderer.defines,
    SUN_SHADOWS: shadows,
    HORIZON_SHADOWS: Boolean(renderer.defines.HORIZON_SHADOWS) && shadows && quality.name !== 'low',
    MULTISAMPLED: samples > 1,
  });
  shareTextures(gpu);
  return {
    gpu,
    quality,
    timer: createGpuTimer(gpu),
    scene: useSceneTarget(gpu, samples),
    cascades: createCascades(gpu, frame, quality.shadowSize, app.ground.field),
    updateLandShadow: createLandShadow(gpu, app, frame),
    uploadFrame: frameUploader(gpu, frame),
    painters: createPainters(gpu, entries, app.profile),
  };
}

/** Returns the function that sizes the canvas to its place on the page, and says whether it has any area. */
function canvasFitter(app: App, canvas: HTMLCanvasElement, renderer: Renderer): () => boolean {
  // Observed, because reading the size each frame would force a layout.
  let [shownWidth, shownHeight] = [canvas.clientWidth, canvas.clientHeight];
  const observer = new ResizeObserver(() => {
    [shownWidth, shownHeight] = [canvas.clientWidth, canvas.clientHeight];
  });
  observer.observe(canvas);
  app.onDispose(() => observer.disconnect());
  return () => {
    if (shownWidth === 0 || shownHeight === 0) return false;
    const most = Math.sqrt(renderer.quality.maxPixels / (shownWidth * shownHeight));
    const scale = Math.min(devicePixelRatio, most) * renderer.resolutionScale;
    const width = Math.max(1, Math.round(shownWidth * scale));
    const height = Math.max(1, Math.round(shownHeight * scale));
    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    return true;
  };
}

function frameDrawer(app: App, canvas: HTMLCanvasElement, renderer: Renderer): (pipeline: Pipeline) => void {
  const { view, frame } = renderer;
  const camera = useCamera(app);
  const writeFrame = frameWriter(app, frame);
  let current: Pipeline;

  function timeAs(pass: string): void {
    if (renderer.onPassTime) current.timer.begin(app.time.frame, pass);
  }

  return (pipeline) => {
    current = pipeline;
    const { painters, scene } = pipeline;
    const { gl, counts } = pipeline.gpu;
    counts.draws = counts.triangles = 0;
    if (renderer.onPassTime) pipeline.timer.poll(renderer.onPassTime);
    lookThrough(view, camera, canvas, renderer.frozen);
    writeFrame(view);
    frame.u_debugView[0] = DEBUG_VIEWS.indexOf(renderer.debugView);
    const showsSurfaces = renderer.debugView === 'albedo' || renderer.debugView === 'normals';
    const isLinear = renderer.hdr && scene.hasFloats && painters.areLinear && !showsSurfaces;
    frame.u_linear[0] = Number(isLinear);

    timeAs('prepare');
    pipeline.uploadFrame(view);
    painters.run('prepare', view);
    if (renderer.shadows) {
      timeAs('shadows');
      pipeline.updateLandShadow();
      if (vec3.squaredLength(frame.u_sunColor) > 0) pipeline.cascades.draw(view, renderer.drawCasters);
      painters.run('shadowMaps', view, timeAs);
    }

    timeAs('clear');
    pipeline.uploadFrame(view);
    scene.begin(gl.drawingBufferWidth, gl.drawingBufferHeight, isLinear);
    scene.clear(painters.fillBackground);
    painters.run('opaque', view, timeAs);
    painters.run('blended', view, timeAs);
    timeAs('resolve');
    painters.resolve(isLinear);
    painters.run('gather', view, timeAs);
    timeAs('tone map');
    frame.u_linear[0] = 0;
    pipeline.uploadFrame(view);
    painters.finish();
    painters.run('post', view, timeAs);
    pipeline.timer.end();
    // The GPU starts on this frame now, rather than when the page next yields.
    gl.flush();
  };
}
