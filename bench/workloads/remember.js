/** Prepares data once for all the pages that the clock opens. Each gets its own copy. */
export async function remember(key, prepare) {
  parent.prepared ??= new parent.Map();
  if (!parent.prepared.has(key)) parent.prepared.set(key, parent.structuredClone(await prepare()));
  return structuredClone(parent.prepared.get(key));
}
