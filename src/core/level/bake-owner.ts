import type { ReadFile } from '../files.ts';
import { readLevel } from './level.ts';

/** A copy of a level names the first one's bake. Returns that level: another, which uses `file` and gave it its name. */
export async function otherOwnerOf(file: string, levelName: string, read: ReadFile): Promise<string | undefined> {
  const namesake = file.replace(/^.*[/\\]|\.json$/g, '');
  if (namesake.toLowerCase() === levelName.toLowerCase()) return undefined;
  const other = await readLevel(namesake, read).catch(() => undefined);
  return other?.bake?.file === file ? namesake : undefined;
}
