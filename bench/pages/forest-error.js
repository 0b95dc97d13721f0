/**
 * Times the forest's pages, and measures how far each one's picture is from its own engine's reference: every tree as
 * its finest mesh, at twice the size. So the error counts levels of detail, impostors and thinning as well as aliasing.
 */
import { errorOf, shrink } from '../../src/devtools/bench/results/picture-error.ts';
import { pagesOf } from '../clock/cases.js';
import { timePage } from '../clock/clock.js';

/** Pixels. The engines light their trees differently, so an error is also given as a share of the detail finer than this. */
const DETAIL = 16;

async function draw(page, width, height, timing) {
  const { picture, frameMs, cpuMs } = await timePage(page, { width, height, pictureWidth: width, ...timing });
  return { frameMs, cpuMs, pixels: picture.getContext('2d').getImageData(0, 0, width, height) };
}

/** It averages display colours, as each page's own resolve does. */
async function referenceOf(page, width, height) {
  const { pixels } = await draw(`${page}&reference`, width * 2, height * 2, { bursts: 1, frames: 1 });
  const picture = shrink(pixels, 2, 1);
  return { picture, detail: errorOf(shrink(pixels, DETAIL * 2, 1), picture) };
}

window.compareForestError = async (name = 'forest', { options = '', width = 1920, height = 1080, bursts = 3 } = {}) => {
  const pages = pagesOf(name, `still&quality=ultra&${options}`).filter(([, page]) => !page.includes('sort'));
  const ours = await referenceOf(pages[0][1], width, height);
  const theirs = await referenceOf(pages[1][1], width, height);
  const rows = [];
  for (const [engine, page] of pages) {
    const { picture, detail } = rows.length === 0 ? ours : theirs;
    const { pixels, ...times } = await draw(page, width, height, { bursts });
    const error = errorOf(pixels, picture);
    rows.push({ engine, ...times, error: Number(error.toFixed(2)), share: Number((error / detail).toFixed(3)) });
  }
  return rows;
};
