/** Which of a model's vertices belong to the nodes that a character hides. */
import type { CharacterModel } from './character-model.ts';

/** One primitive's run of the merged vertices. */
export interface VertexRun {
  node: number;
  first: number;
  end: number;
}

/** `shown` is a `Character`'s `nodes`. Hiding a node hides all that hangs from it. */
export function isNodeHidden(
  { skeleton, hiddenNodes }: CharacterModel,
  node: number,
  shown?: Record<string, boolean>,
): boolean {
  for (let above = node; above >= 0; above = skeleton.parents[above]) {
    const name = skeleton.names[above];
    if (!(shown?.[name] ?? !hiddenNodes.includes(name))) return true;
  }
  return false;
}

/** As skinning.glsl reads them: a texel for each run, with its first vertex, its end, and 1 if another follows. */
export function hiddenRuns(model: CharacterModel, shown?: Record<string, boolean>): Float32Array {
  const texels: number[][] = [];
  for (const { node, first, end } of model.vertexRuns) {
    if (!isNodeHidden(model, node, shown)) continue;
    const last = texels.at(-1);
    if (last?.[1] === first) last[1] = end;
    else texels.push([first, end]);
  }
  return Float32Array.from(texels.flatMap(([first, end], i) => [first, end, Number(i < texels.length - 1), 0]));
}
