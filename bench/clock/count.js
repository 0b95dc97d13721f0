/** Counts what a page gives the GPU, so that a reader can see whether engines were asked for the same work. */

/** By draw call, where its vertex count is among its parameters, and its instance count if it has one. */
const DRAWS = {
  drawArrays: [2],
  drawElements: [1],
  drawRangeElements: [3],
  drawArraysInstanced: [2, 3],
  drawElementsInstanced: [1, 4],
};
/** The same for the lists of WEBGL_multi_draw. Each is followed by its offset, and the last parameter is their length. */
const MULTI_DRAWS = {
  multiDrawArraysWEBGL: [3],
  multiDrawElementsWEBGL: [1],
  multiDrawArraysInstancedWEBGL: [3, 5],
  multiDrawElementsInstancedWEBGL: [1, 6],
};

function trianglesOf(gl, mode, vertices) {
  if (mode === gl.TRIANGLES) return Math.floor(vertices / 3);
  return mode === gl.TRIANGLE_STRIP || mode === gl.TRIANGLE_FAN ? Math.max(vertices - 2, 0) : 0;
}

/** Runs one more frame. The draw calls stay wrapped, so nothing may be timed afterwards. */
export function countFrame({ gl, step }) {
  const counts = { draws: 0, triangles: 0 };
  function watch(owner, table, lengthOf, read) {
    for (const [name, [vertices, instances]] of Object.entries(table)) {
      const draw = owner[name];
      owner[name] = (...parameters) => {
        counts.draws++;
        for (let i = 0; i < lengthOf(parameters); i++) {
          const copies = instances ? read(parameters, instances, i) : 1;
          counts.triangles += trianglesOf(gl, parameters[0], read(parameters, vertices, i)) * copies;
        }
        draw.apply(owner, parameters);
      };
    }
  }

  const multi = gl.getExtension('WEBGL_multi_draw');
  const [parameter, item] = [(all, at) => all[at], (all, at, i) => all[at][all[at + 1] + i]];
  watch(gl, DRAWS, () => 1, parameter);
  if (multi) watch(multi, MULTI_DRAWS, (all) => all.at(-1), item);
  step();
  return counts;
}
