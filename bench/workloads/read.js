/** Reads a file by the address that the game's page, one folder up, would use. */
export async function readFromSite(url) {
  const response = await fetch(new URL(url, new URL('..', location.href)));
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}
