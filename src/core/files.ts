/** Reads a file by its path below assets/: over HTTP in the page, from disk in the tools. */
export type ReadFile = (path: string) => Promise<Uint8Array<ArrayBuffer>>;
