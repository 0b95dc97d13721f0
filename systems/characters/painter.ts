import type { Figure } from '../../src/core/character/figure.ts';
import type { Batch } from '../../src/core/character/levels.ts';
import type { App } from '../../src/engine/app.ts';
import { createBuffer, createVertexArray, drawIndexed } from '../../src/gl/geometry.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import type { Painter } from '../../src/render/painter.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import { DrawList } from './draw-list.ts';
import { type Paint, paintMixer } from './materials.ts';
import { createPosePass } from './pose-pass.ts';
import type { Poser } from './poser.ts';
import { createRecords } from './records.ts';
import { createDataTexture } from './texels.ts';
import type { Troupe } from './troupe.ts';

type TroupePainter = Required<Omit<Painter, 'post'>>;

/** The location of `a_character`, which follows the mesh's own attributes. */
const CHARACTER = 9;

function uploadMesh(gpu: Gpu, { vertices, atlas, indices }: Figure): WebGLVertexArrayObject {
  const { gl } = gpu;
  const vertexArray = createVertexArray(gpu);
  const { position, normal, tangent, uv, color, finish, bones, weights } = vertices;
  const types: Record<number, GLenum> = { 1: gl.UNSIGNED_BYTE, 2: gl.UNSIGNED_SHORT, 4: gl.UNSIGNED_INT };
  for (const [location, values] of [
    position,
    normal,
    tangent,
    uv,
    color,
    finish,
    bones,
    weights,
    atlas.columns,
  ].entries()) {
    const size = values.length / atlas.columns.length;
    const type = values instanceof Float32Array ? gl.FLOAT : types[values.BYTES_PER_ELEMENT];
    createBuffer(gpu, gl.ARRAY_BUFFER, values);
    gl.enableVertexAttribArray(location);
    if (values === bones || values === atlas.columns) gl.vertexAttribIPointer(location, size, type, 0, 0);
    else gl.vertexAttribPointer(location, size, type, type !== gl.FLOAT, 0, 0);
  }
  gl.enableVertexAttribArray(CHARACTER);
  gl.vertexAttribDivisor(CHARACTER, 1);
  createBuffer(gpu, gl.ELEMENT_ARRAY_BUFFER, indices);
  return vertexArray;
}

function troupePainter(gpu: Gpu, app: App, troupe: Troupe, poser: Poser): TroupePainter {
  const { gl } = gpu;
  const { figure } = troupe;
  const { atlas, errors } = figure;
  const vertexArray = uploadMesh(gpu, figure);
  const atlasTexture = createDataTexture(gpu, atlas.words === 2 ? gl.RG32UI : gl.RGBA32UI, atlas.words, atlas.texels);
  const runs = createDataTexture(gpu, atlas.runs instanceof Uint16Array ? gl.R16UI : gl.R32UI, 1, atlas.runs);
  const records = createRecords(gpu, app, troupe, poser);
  const posePass = createPosePass(gpu, figure);

  const renderer = useRenderer(app);
  const mix = paintMixer(gpu, troupe, { baked: app.level.bake !== undefined, anisotropy: renderer.quality.anisotropy });
  const paints = figure.batches.map(({ material }) => mix(material, false));
  const shadowPaints: Paint[] = [];
  const blends = figure.batches.map(({ material }) => material.alphaMode === 'BLEND');
  const seen = new DrawList(gpu, errors);
  const blending = new DrawList(gpu, errors);
  const tally = app.profile.tally('characters');
  const casting = new DrawList(gpu, errors);

  function use({ program, uniforms }: Paint): void {
    program.use();
    for (let i = 0; i < uniforms.length; i++) program.set(uniforms[i].name, uniforms[i].value);
    program.set('u_records', records.records.texture);
    program.set('u_lists', records.lists.texture);
    program.set('u_bones', posePass.bones);
    program.set('u_characterCount', records.count);
    program.set('u_atlas', atlasTexture);
    program.set('u_runs', runs);
  }

  /** Fine levels are the near ones: they go first to hide the rest, or last to blend over it. */
  function drawGroups({ levels }: Batch, { ends, buffer }: DrawList, farFirst: boolean): void {
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    for (let i = 0; i < levels.length * 2; i++) {
      const group = farFirst ? levels.length * 2 - 1 - i : i;
      const start = group > 0 ? ends[group - 1] : 0;
      const { first, count } = levels[group >> 1];
      if (ends[group] === start || count === 0) continue;
      gl.frontFace(group & 1 ? gl.CW : gl.CCW);
      gl.vertexAttribIPointer(CHARACTER, 1, gl.UNSIGNED_INT, 0, start * 4);
      drawIndexed(gpu, count, gl.UNSIGNED_INT, first * 4, ends[group] - start);
    }
  }

  function drawSeen(blended: boolean): void {
    for (let i = 0; i < paints.length && seen.count > 0; i++) {
      if (blends[i] !== blended) continue;
      const { doubleSided, alphaMode } = figure.batches[i].material;
      gl[doubleSided ? 'disable' : 'enable'](gl.CULL_FACE);
      gl[alphaMode === 'MASK' ? 'enable' : 'disable'](gl.SAMPLE_ALPHA_TO_COVERAGE);
      use(paints[i]);
      drawGroups(figure.batches[i], blended ? blending : seen, blended);
    }
  }

  return {
    prepare(view) {
      records.write(view);
      seen.fill(records, view, false);
      if (blends.includes(true)) blending.fill(records, view, true);
      tally.drawn += seen.count;
      tally.culled += troupe.count - seen.count;
      if (records.count > 0) posePass.run(records);
    },
    shadow(view) {
      if (view.staticOnly) return;
      casting.fill(records, view, false);
      for (let i = 0; i < paints.length; i++) {
        shadowPaints[i] ??= mix(figure.batches[i].material, true);
        if (casting.count === 0) continue;
        use(shadowPaints[i]);
        drawGroups(figure.batches[i], casting, false);
      }
    },
    opaque: () => drawSeen(false),
    blended: () => drawSeen(true),
  };
}

/** Paints every troupe, including those that load later. */
export function characterPainter(gpu: Gpu, app: App, troupes: Troupe[], poser: Poser): Painter {
  const painters: TroupePainter[] = [];
  const inEach =
    (pass: keyof TroupePainter): TroupePainter['prepare'] =>
    (view) => {
      while (painters.length < troupes.length) painters.push(troupePainter(gpu, app, troupes[painters.length], poser));
      for (let i = 0; i < painters.length; i++) painters[i][pass](view);
    };
  return { prepare: inEach('prepare'), shadow: inEach('shadow'), opaque: inEach('opaque'), blended: inEach('blended') };
}
