/** Names a level's draft database, and the note in localStorage that says there is one. Sites may share an origin. */
export function draftKey(levelName: string): string {
  return `highmeadow:draft:${new URL('.', location.href).pathname}${levelName}`;
}
