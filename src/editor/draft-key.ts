/** Every project that is served in turn on one port shares the browser's storage, so the server says which it is. */
export const PROJECT_ID: string | undefined = import.meta.env.PROJECT_ID;

/** The key of a draft that names no project: a static site's, or one from 0.1.0. Sites may share an origin. */
export function sharedDraftKey(levelName: string): string {
  return `highmeadow:draft:${new URL('.', location.href).pathname}${levelName}`;
}

/** Names a level's draft database, and the note in localStorage that says there is one. */
export function draftKey(levelName: string): string {
  return sharedDraftKey(levelName) + (PROJECT_ID ? `#${PROJECT_ID}` : '');
}
