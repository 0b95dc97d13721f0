/** Opens a level from its served files, with a draft laid over them. */
import { blameFile } from '../../core/errors.ts';
import { sameBytes } from '../../core/files.ts';
import { checkAssetPath } from '../../core/formats/archive.ts';
import { newLevel } from '../../core/import/new-level.ts';
import { formatLevel, tidyLevel } from '../../core/level/format.ts';
import { checkLevel, LEVEL_VERSION, type Level, levelPath, parseLevel } from '../../core/level/level.ts';
import { hashOf } from '../../core/lightmap/keys.ts';
import type { State } from './document.ts';
import { type Draft, sizeOf } from './draft.ts';
import { createLand } from './land.ts';
import { mergeLevels } from './merge.ts';
import { type Host, levelHash, overlay, Project, readServedLevel } from './project.ts';
import { ServedFiles } from './served-files.ts';

/** The last level from which both a draft and the served level have grown. */
function ancestorOf({ served, exported }: Draft, theirs: Level): Level {
  if (exported?.hash === levelHash(theirs)) return exported.level;
  return served.length > 0 ? parseLevel(served) : checkLevel({ version: LEVEL_VERSION });
}

/** Returns what the user should know, if the served maps are not the ones that were edited. */
function layBlocks({ land, level: { terrain } }: State, { blocks }: Draft, served: ServedFiles): string | undefined {
  const { grids } = land;
  const fitting = blocks.filter(({ grid, size }) => sizeOf(grids[grid]) === size);
  const covering = fitting.filter(({ grid, block, was }) => hashOf(grids[grid].read(block)) !== was);
  for (const { grid, block, values } of fitting) grids[grid].exchange(new Map([[block, values]]));
  // What the strokes hide has not been seen, so a save must keep a copy of it.
  for (const { grid } of covering) served.hashes.set([terrain.heightmap, ...terrain.splat][grid] ?? '', 'unseen');
  if (fitting.length < blocks.length)
    return 'A terrain map has changed size since, so your strokes on it are left out.';
  return covering.length > 0 ? 'The terrain has changed since; your strokes lie over the new one.' : undefined;
}

/** `news` is what the user should know. */
export async function openProject(
  name: string,
  host: Host,
  draft?: Draft,
): Promise<{ project: Project; news: string[] }> {
  const [path, servedLevel] = [levelPath(name), await readServedLevel(name, host)];
  const isNew = servedLevel.length === 0;
  const news: (string | undefined)[] = [];
  if (isNew && !draft) {
    // Better refused now than at the first save.
    checkAssetPath(path);
    news.push(`There is no ${path} yet, so this is a new level.`);
  }
  const source = isNew
    ? new TextEncoder().encode(formatLevel(tidyLevel(await newLevel(name, host.read))))
    : servedLevel;
  let level = await blameFile(path, () => parseLevel(source));
  if (draft) {
    const mine = checkLevel(JSON.parse(draft.level));
    const isBehind = !isNew && !sameBytes(draft.served, servedLevel);
    if (isBehind) news.push('The level has changed since; both sets of changes are shown.');
    level = isBehind ? mergeLevels(ancestorOf(draft, level), mine, level) : mine;
  }

  const served = new ServedFiles(host.read);
  for (const [file, hash] of draft?.hashes ?? []) served.hashes.set(file, hash);
  const files = draft?.files ?? new Map();
  const land = createLand(await host.loadGround(level.terrain, overlay(files, served.read)), level.terrain);
  const project = new Project(name, host, served, source, { level, files, land });
  if (draft) news.push(layBlocks(project.document.state, draft, served));
  project.servedLevel = servedLevel;
  project.exported = draft?.exported;
  if (draft || isNew) project.savedState = undefined;
  return { project, news: news.filter((line) => line !== undefined) };
}
