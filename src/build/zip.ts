/** The last step of `npm run zip`: packs dist/ for itch.io, which wants index.html at the top of the archive. */
import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join, relative, sep } from 'node:path';
import { zipSync } from 'fflate';

const files: Record<string, Uint8Array> = {};
for (const entry of await readdir('dist', { recursive: true, withFileTypes: true })) {
  const path = join(entry.parentPath, entry.name);
  if (entry.isFile()) files[relative('dist', path).replaceAll(sep, '/')] = await readFile(path);
}
const zip = zipSync(files);
await writeFile('game.zip', zip);
console.log(`game.zip: ${Object.keys(files).length} files, ${(zip.length / 1e6).toFixed(1)} MB`);
