import type { Batch } from '../../src/core/character/levels.ts';
import type { App } from '../../src/engine/app.ts';
import { drawIndexed, moveToInstance } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import type { Painter } from '../../src/render/painter.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import type { View } from '../../src/render/view.ts';
import { DrawList } from './draw-list.ts';
import { INSTANCE_VEC4S, Instances } from './instances.ts';
import { type Paint, paintMixer } from './materials.ts';
import { INSTANCE_LOCATION, uploadMesh } from './mesh.ts';
import { PosePass } from './pose-pass.ts';
import { usePoser } from './poser.ts';
import { createSightings } from './sightings.ts';
import { createDataTexture, TexelStream } from './texels.ts';
import type { Troupe } from './troupe.ts';

/** What all troupes write to, so that a frame has the same few uploads however many models it shows. */
interface Streams {
  lists: TexelStream;
  posePass: PosePass;
  seen: Instances;
  casting: Instances;
}

interface TroupePainter {
  listSeen(view: View): void;
  listCasters(view: View): void;
  drawCasters(): void;
  drawSeen(blended: boolean): void;
}

function troupePainter(gpu: Gpu, app: App, troupe: Troupe, streams: Streams): TroupePainter {
  const { gl } = gpu;
  const { lists, posePass } = streams;
  const { figure } = troupe;
  const { atlas, errors, batches } = figure;
  const vertexArray = uploadMesh(gpu, figure);
  const atlasTexture = createDataTexture(gpu, atlas.words === 2 ? gl.RG32UI : gl.RGBA32UI, atlas.words, atlas.texels);
  const runs = createDataTexture(gpu, atlas.runs instanceof Uint16Array ? gl.R16UI : gl.R32UI, 1, atlas.runs);
  const sightings = createSightings(app, troupe, posePass, lists, usePoser(app));

  const { anisotropy } = useRenderer(app).quality;
  const mix = paintMixer(gpu, troupe, { baked: app.level.bake !== undefined, anisotropy });
  const paints = batches.map(({ material }) => mix(material, false));
  const shadowPaints: Paint[] = [];
  const blends = batches.map(({ material }) => material.alphaMode === 'BLEND');
  const seen = new DrawList(streams.seen, errors);
  const blending = blends.includes(true) ? new DrawList(streams.seen, errors, true) : seen;
  const casting = new DrawList(streams.casting, errors);
  const tally = app.profile.tally('characters');

  function use({ program, uniforms }: Paint): void {
    program.use();
    for (let i = 0; i < uniforms.length; i++) program.set(uniforms[i].name, uniforms[i].value);
    program.set('u_lists', lists.texture);
    program.set('u_bones', posePass.bones);
    program.set('u_atlas', atlasTexture);
    program.set('u_runs', runs);
  }

  /** Fine levels are the near ones: they go first to hide the rest, or last to blend over it. */
  function drawGroups({ levels }: Batch, { first, ends, instances, farFirst }: DrawList): void {
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, instances.buffer);
    for (let i = 0; i < levels.length * 2; i++) {
      const group = farFirst ? levels.length * 2 - 1 - i : i;
      const start = group > 0 ? ends[group - 1] : 0;
      const level = levels[group >> 1];
      if (ends[group] === start || level.count === 0) continue;
      gl.frontFace(group & 1 ? gl.CW : gl.CCW);
      moveToInstance(gpu, INSTANCE_LOCATION, INSTANCE_VEC4S, first + start);
      drawIndexed(gpu, level.count, gl.UNSIGNED_INT, level.first * 4, ends[group] - start);
    }
  }

  return {
    listSeen(view) {
      sightings.update(view);
      seen.fill(sightings, view);
      if (blending !== seen) blending.fill(sightings, view);
      tally.drawn += seen.count;
      tally.culled += troupe.count - seen.count;
    },
    listCasters: (view) => casting.fill(sightings, view),
    drawCasters() {
      for (let i = 0; i < batches.length; i++) {
        shadowPaints[i] ??= mix(batches[i].material, true);
        if (casting.count === 0) continue;
        use(shadowPaints[i]);
        drawGroups(batches[i], casting);
      }
    },
    drawSeen(blended) {
      for (let i = 0; i < batches.length && seen.count > 0; i++) {
        if (blends[i] !== blended) continue;
        const { doubleSided, alphaMode } = batches[i].material;
        gl[doubleSided ? 'disable' : 'enable'](gl.CULL_FACE);
        gl[alphaMode === 'MASK' ? 'enable' : 'disable'](gl.SAMPLE_ALPHA_TO_COVERAGE);
        use(paints[i]);
        drawGroups(batches[i], blended ? blending : seen);
      }
    },
  };
}

/** Paints every troupe, including those that load later. */
export function characterPainter(gpu: Gpu, app: App, troupes: Troupe[]): Painter {
  const lists = new TexelStream(gpu);
  const streams = { lists, posePass: new PosePass(gpu, lists), seen: new Instances(gpu), casting: new Instances(gpu) };
  const painters: TroupePainter[] = [];
  return {
    prepare(view) {
      while (painters.length < troupes.length)
        painters.push(troupePainter(gpu, app, troupes[painters.length], streams));
      lists.length = streams.seen.count = 0;
      for (let i = 0; i < painters.length; i++) painters[i].listSeen(view);
      if (lists.length === 0) return;
      lists.upload();
      streams.seen.upload();
      streams.posePass.run();
    },
    shadow(view) {
      if (view.staticOnly) return;
      streams.casting.count = 0;
      for (let i = 0; i < painters.length; i++) painters[i].listCasters(view);
      streams.casting.upload();
      for (let i = 0; i < painters.length; i++) painters[i].drawCasters();
    },
    opaque() {
      for (let i = 0; i < painters.length; i++) painters[i].drawSeen(false);
    },
    blended() {
      for (let i = 0; i < painters.length; i++) painters[i].drawSeen(true);
    },
  };
}
