/**
 * Every copy that may be drawn as an impostor, in a texture and nowhere else. scatter.vert reads a record's four words:
 *
 *   x 24, rank 8    y 20, scale 12    z 24, species 8    rotation 4 × 8
 *
 * Places are in fixed point, and the scale is a logarithm. The rank is the copy's turn in its cell to be thinned out.
 */
import { quat } from 'gl-matrix';
import { DATA_WIDTH } from '../../../src/formats/data-texture.ts';
import type { Gpu } from '../../../src/gl/gpu.ts';
import { createTarget, createTexture } from '../../../src/gl/texture.ts';
import { hashInt } from '../../../src/math/random.ts';
import { CELL_CAPACITY } from '../../../src/scatter/pattern.ts';
import { type Cell, COPY_FLOATS, copyRotation } from '../../../src/scatter/place.ts';
import { NO_PAGE, PAGE, Pages } from './pages.ts';

/** Four million copies, in the tallest texture that WebGL2 promises. */
const MAX_ROWS = 2048;
const PAGES_ACROSS = DATA_WIDTH / PAGE;
const rotation = quat.create();
const words = new Uint32Array(CELL_CAPACITY * 4);
const signedBytes = new Int8Array(words.buffer);

const across = (metres: number): number => Math.round(metres * 128);

/** Its bytes are a copy's brightness, warmth and jitter. The twin of the hash in scatter.vert. */
export const hashOfCopy = (copies: Float32Array, at: number): number =>
  hashInt(hashInt(across(copies[at])) + across(copies[at + 2]));

export class Records {
  readonly pages = new Pages(MAX_ROWS * PAGES_ACROSS);
  texture: WebGLTexture | null = null;
  private rows = 0;

  constructor(private readonly gpu: Gpu) {}

  /** Returns their first page. `species` is by the index of a model in the set, and `ranks` by copy. It may bind another target. */
  add({ count, copies }: Cell, species: number[], ranks: Uint8Array): number {
    const { gl } = this.gpu;
    const first = this.pages.take(count);
    if (first === NO_PAGE) return first;
    for (let i = 0, at = 0; i < count; i++, at += COPY_FLOATS) {
      words[i * 4] = (across(copies[at]) << 8) | ((ranks[i] * 256) / count);
      words[i * 4 + 1] = (Math.round(copies[at + 1] * 32) << 12) | Math.round((Math.log2(copies[at + 3]) + 8) * 256);
      words[i * 4 + 2] = (across(copies[at + 2]) << 8) | species[copies[at + 7]];
      copyRotation(rotation, copies, at);
      for (let k = 0; k < 4; k++) signedBytes[i * 16 + 12 + k] = Math.round(rotation[k] * 127);
    }
    words.fill(0, count * 4);
    this.makeRoom();
    gl.bindTexture(gl.TEXTURE_2D, this.texture);
    const { next } = this.pages;
    for (let page = first, from = 0; page !== NO_PAGE; ) {
      let run = 1;
      while (next[page + run - 1] === page + run && (page + run) % PAGES_ACROSS > 0) run++;
      const x = (page % PAGES_ACROSS) * PAGE;
      const y = Math.floor(page / PAGES_ACROSS);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, run * PAGE, 1, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words, from);
      from += run * PAGE * 4;
      page = next[page + run - 1];
    }
    return first;
  }

  private makeRoom(): void {
    const { gpu, texture: old, rows } = this;
    const { gl } = gpu;
    if (this.pages.end <= rows * PAGES_ACROSS) return;
    this.rows = Math.max(rows * 2, 8);
    this.texture = createTexture(gpu, {
      format: gl.RGBA32UI,
      width: DATA_WIDTH,
      height: this.rows,
      filter: gl.NEAREST,
    });
    if (!old) return;
    const source = createTarget(gpu, old);
    gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, DATA_WIDTH, rows);
    gpu.release(source);
    gpu.release(old);
  }
}
