/**
 * Lets lightmapped meshes be simplified across the edges of their charts. A triangle may then have corners in several,
 * and would show whatever lies between them in the atlas. So it is given to the one chart that suits it best.
 */
import { vec3 } from 'gl-matrix';
import { firstEqualRows } from '../../../src/formats/gltf/vertices.ts';
import { compactMesh, type PackedMesh, type PropGeometry, VERTEX_WORDS } from './vertices.ts';

/** For each vertex, all that triangles join it to. Those of one chart share the list. */
function chartsOf({ indices, positions }: PropGeometry): number[][] {
  const charts = Array.from({ length: positions.length / 3 }, (_, vertex) => [vertex]);
  for (let i = 0; i < indices.length; i++) {
    const one = charts[indices[i]];
    const other = charts[indices[i - (i % 3)]];
    if (one === other) continue;
    const large = one.length > other.length ? one : other;
    for (const vertex of large === one ? other : one) {
      large.push(vertex);
      charts[vertex] = large;
    }
  }
  return charts;
}

const [a, b, c] = [vec3.create(), vec3.create(), vec3.create()];

const vectorAt = (out: vec3, values: Float32Array, vertex: number): vec3 =>
  vec3.set(out, values[vertex * 3], values[vertex * 3 + 1], values[vertex * 3 + 2]);

/** Returns the function that gives a triangle three vertices of one chart, each as near as can be to its corner. */
function standInFinder(geometry: PropGeometry, charts: number[][]): (corners: number[]) => number[] {
  const { positions, normals } = geometry;
  const places = firstEqualRows(positions, 3);
  const chartsAtPlace = charts.map((): number[][] => []);
  for (const [vertex, chart] of charts.entries()) chartsAtPlace[places[vertex]].push(chart);
  const apart = (one: number, other: number): number =>
    vec3.distance(vectorAt(a, positions, one), vectorAt(b, positions, other));
  const normal = vec3.create();

  function nearestIn(chart: number[], corner: number): number {
    let [nearest, least] = [corner, Infinity];
    for (let i = 0; i < chart.length && least > 0; i++) {
      const metres = apart(chart[i], corner);
      if (metres < least) [nearest, least] = [chart[i], metres];
    }
    return nearest;
  }

  return (corners) => {
    vec3.subtract(b, vectorAt(b, positions, corners[1]), vectorAt(a, positions, corners[0]));
    vec3.subtract(c, vectorAt(c, positions, corners[2]), a);
    const size = vec3.length(b) + vec3.length(c);
    vec3.normalize(normal, vec3.cross(normal, b, c));
    let [best, least] = [corners, Infinity];
    for (const chart of new Set(corners.flatMap((corner) => chartsAtPlace[places[corner]]))) {
      const standIns = corners.map((corner) => nearestIn(chart, corner));
      // Light depends most on which way a surface faces.
      let cost = 0;
      for (let k = 0; k < 3; k++)
        cost += apart(standIns[k], corners[k]) + size * (1 - vec3.dot(vectorAt(c, normals, standIns[k]), normal));
      if (cost < least) [best, least] = [standIns, cost];
    }
    return best;
  };
}

/** Returns the function that makes a mesh of a simpler list of triangles. `vertices` are the geometry's, packed. */
export function chartKeeper(geometry: PropGeometry, vertices: Uint32Array): (simpler: Uint32Array) => PackedMesh {
  const charts = chartsOf(geometry);
  const standInsFor = standInFinder(geometry, charts);
  return (simpler) => {
    const indices = simpler.slice();
    /** The number of each new vertex, by its stand-in and the corner whose position it takes. */
    const copies = new Map<number, number>();
    for (let i = 0; i < indices.length; i += 3) {
      if (charts[indices[i]] === charts[indices[i + 1]] && charts[indices[i]] === charts[indices[i + 2]]) continue;
      for (const [k, standIn] of standInsFor([...simpler.subarray(i, i + 3)]).entries()) {
        const key = standIn * charts.length + simpler[i + k];
        const isInPlace = vec3.exactEquals(
          vectorAt(a, geometry.positions, standIn),
          vectorAt(b, geometry.positions, simpler[i + k]),
        );
        if (!isInPlace && !copies.has(key)) copies.set(key, charts.length + copies.size);
        indices[i + k] = copies.get(key) ?? standIn;
      }
    }
    const all = new Uint32Array(vertices.length + copies.size * VERTEX_WORDS);
    all.set(vertices);
    for (const [key, copy] of copies) {
      const [standIn, corner] = [Math.floor(key / charts.length) * VERTEX_WORDS, (key % charts.length) * VERTEX_WORDS];
      all.copyWithin(copy * VERTEX_WORDS, standIn, standIn + VERTEX_WORDS);
      all.copyWithin(copy * VERTEX_WORDS, corner, corner + 3);
    }
    return compactMesh(all, indices);
  };
}
