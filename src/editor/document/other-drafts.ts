/** Drafts of a level of the same name that are not known to be this project's. They are, if its folder has been moved. */
import { clear, createStore, entries, get, setMany } from 'idb-keyval';
import { type ReadFile, sameBytes } from '../../core/files.ts';
import { levelPath } from '../../core/level/level.ts';
import { draftKey, sharedDraftKey } from '../draft-key.ts';
import type { Bytes } from './document.ts';
import { storeOf } from './draft.ts';
import { readIfThere } from './served-files.ts';

export function otherDraftKeys(name: string): string[] {
  return Object.keys(localStorage).filter(
    (key) => key !== draftKey(name) && key.replace(/#[0-9a-f]+$/, '') === sharedDraftKey(name),
  );
}

/** Makes it the draft of this project, which must have none. The old copy goes only once the new one is written. */
export async function takeDraft(name: string, key: string): Promise<void> {
  const from = createStore(key, 'draft');
  await setMany(await entries(from), storeOf(name));
  localStorage.setItem(draftKey(name), '');
  localStorage.removeItem(key);
  await clear(from);
}

/** A draft that names no project is taken to be this one's if it began from the very file that is served. */
export async function takeSharedDraft(name: string, read: ReadFile): Promise<void> {
  const key = sharedDraftKey(name);
  if (!otherDraftKeys(name).includes(key) || (await get('level', storeOf(name)))) return;
  const began = await get<Bytes>('served', createStore(key, 'draft'));
  const served = await readIfThere(levelPath(name), read);
  if (began && sameBytes(began, served ?? new Uint8Array())) await takeDraft(name, key);
}
