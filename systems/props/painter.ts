/** Each view selects its props, uploads the list of them, and draws one batch a material. */
import { MAX_ENTITIES } from '../../components/store.ts';
import { numberLevels, Selection } from '../../src/core/props/selection.ts';
import type { Shape } from '../../src/core/props/shape.ts';
import type { App } from '../../src/engine/app.ts';
import type { Gpu } from '../../src/gl/gpu.ts';
import type { Program } from '../../src/gl/program.ts';
import { type Painter, setPassState } from '../../src/render/painter.ts';
import { useRenderer } from '../../src/render/renderer.ts';
import type { View } from '../../src/render/view.ts';
import { type Batch, fillBatches, type Grouping, groupParts } from './batches.ts';
import { blendedDrawer } from './blended.ts';
import { listUploader, type Meshes, rowUploader, uploadMeshes } from './buffers.ts';
import type { Catalogue } from './catalogue.ts';
import { type Instances, LIST_WIDTH } from './instances.ts';
import { createMaterials, type DrawPass, type Materials } from './materials.ts';
import { createTextures } from './pictures.ts';

/** All that depends on which shapes there are. */
interface Stock {
  shapes: (Shape | undefined)[];
  meshes: Meshes;
  solid: Grouping;
  blended: Grouping;
  casters: Grouping;
  seen: Selection;
  casting: Selection;
}

function createStock(gpu: Gpu, materials: Materials, shapes: Stock['shapes']): Stock {
  const meshes = uploadMeshes(gpu, numberLevels(shapes));
  const forCamera = (blended: boolean): Grouping =>
    groupParts(shapes, meshes, ({ material }) =>
      (material.alphaMode === 'blend') === blended ? materials.forCamera(material) : undefined,
    );
  return {
    shapes,
    meshes,
    solid: forCamera(false),
    blended: forCamera(true),
    casters: groupParts(shapes, meshes, ({ material }, { entry }) =>
      entry.castsShadow && material.alphaMode !== 'blend' ? materials.forShadow(material) : undefined,
    ),
    seen: new Selection(shapes, MAX_ENTITIES, LIST_WIDTH),
    casting: new Selection(shapes, MAX_ENTITIES, LIST_WIDTH),
  };
}

/** Returns the function that sends a batch's draws: in one call, where the browser has WEBGL_multi_draw. */
function batchSender({ gl, counts }: Gpu): (batch: Batch) => void {
  const multiDraw = gl.getExtension('WEBGL_multi_draw');
  return ({ indexCounts, offsets, copies, size }) => {
    multiDraw?.multiDrawElementsInstancedWEBGL(
      gl.TRIANGLES,
      indexCounts,
      0,
      gl.UNSIGNED_INT,
      offsets,
      0,
      copies,
      0,
      size,
    );
    counts.draws += multiDraw ? 1 : size;
    for (let i = 0; i < size; i++) {
      if (!multiDraw) gl.drawElementsInstanced(gl.TRIANGLES, indexCounts[i], gl.UNSIGNED_INT, offsets[i], copies[i]);
      counts.triangles += (indexCounts[i] / 3) * copies[i];
    }
  };
}

export function createPropPainter(gpu: Gpu, app: App, catalogue: Catalogue, instances: Instances): Painter {
  const { gl } = gpu;
  const renderer = useRenderer(app);
  const tally = app.profile.tally('props');
  const materials = createMaterials(gpu, createTextures(gpu, catalogue.pictures, renderer.quality.anisotropy));
  const [uploadSeen, uploadCasting, uploadRows] = [listUploader(gpu), listUploader(gpu), rowUploader(gpu)];
  const send = batchSender(gpu);
  const drawBlended = blendedDrawer(draw);
  let stock = createStock(gpu, materials, instances.shapes);
  let rowTexture: WebGLTexture | null = null;
  let seenList: WebGLTexture | null = null;
  // What is bound now, to skip binding it again.
  let list: WebGLTexture | null = null;
  let program: Program | undefined;
  let boundPass: DrawPass | undefined;

  function select(selection: Selection, view: View): number {
    return selection.select(
      instances.entities,
      instances.spheres,
      view,
      renderer.quality.detail * renderer.detailScale,
    );
  }

  function begin(viewList: WebGLTexture | null): void {
    gl.bindVertexArray(stock.meshes.vertexArray);
    list = viewList;
    program = boundPass = undefined;
  }

  function bind(pass: DrawPass): void {
    if (program !== pass.program) {
      program = pass.program;
      program.use();
      program.set('u_list', list);
      program.set('u_instances', rowTexture);
    }
    for (let i = 0; i < pass.uniforms.length; i++) program.set(pass.uniforms[i].name, pass.uniforms[i].value);
    boundPass = pass;
  }

  function draw(batch: Batch, skip: number): void {
    const { passes, alphaMode, doubleSided } = batch.material;
    gl.frontFace(batch.mirrored ? gl.CW : gl.CCW);
    gl[doubleSided ? 'disable' : 'enable'](gl.CULL_FACE);
    for (let i = 0; i < passes.length; i++) {
      const pass = passes[i];
      if (pass !== boundPass) bind(pass);
      pass.program.set('u_mirrored', batch.mirrored);
      pass.program.set('u_skip', skip);
      gl[alphaMode === 'cutout' && !pass.blend ? 'enable' : 'disable'](gl.SAMPLE_ALPHA_TO_COVERAGE);
      if (pass.blend) {
        gl.enable(gl.BLEND);
        gl.blendFunc(pass.blend[0], pass.blend[1]);
        // Only where the first pass drew, which leaves a cut-out's holes open.
        if (alphaMode !== 'blend') gl.depthFunc(gl.EQUAL);
      }
      send(batch);
    }
    if (passes.length > 1) setPassState(gl, alphaMode === 'blend' ? 'blended' : 'opaque');
  }

  function drawGrouping(grouping: Grouping, selection: Selection): void {
    fillBatches(grouping, selection);
    for (let i = 0; i < grouping.batches.length; i++) if (grouping.batches[i].size > 0) draw(grouping.batches[i], 0);
  }

  return {
    prepare(view) {
      if (stock.shapes !== instances.shapes) {
        stock.meshes.release();
        stock = createStock(gpu, materials, instances.shapes);
      }
      rowTexture = uploadRows(instances);
      tally.drawn = select(stock.seen, view);
      tally.culled = instances.entities.length - tally.drawn;
      if (tally.drawn > 0) seenList = uploadSeen(stock.seen);
    },
    shadow(view) {
      if (select(stock.casting, view) === 0) return;
      begin(uploadCasting(stock.casting));
      drawGrouping(stock.casters, stock.casting);
    },
    opaque() {
      begin(seenList);
      drawGrouping(stock.solid, stock.seen);
    },
    blended(view) {
      begin(seenList);
      drawBlended(stock.blended, stock.seen, instances.rows, view.eye);
    },
  };
}
