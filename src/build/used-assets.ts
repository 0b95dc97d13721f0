/**
 * Which files of assets/ a game can come to ask for. It errs toward keeping: the game's code may build a path in any
 * way, so whatever one of its strings could be a part of stays.
 */
import { posix } from 'node:path';
import { resolveUri } from '../formats/gltf/document.ts';

export interface AssetUses {
  /** Paths that are wanted in any case. */
  roots: string[];
  /** The game's own source files. */
  code: string[];
  /** The runtime's and libraries' code, which names each file outright. */
  libraryCode: string[];
  read(path: string): Promise<Uint8Array>;
}

/** Data that a game reads for itself, and that may name other files as its code does. */
const TEXT_FILE = /\.(json5?|txt|csv|tsv|ya?ml|toml|ini|xml|html?|css|svg|m?js|md|ink|yarn|fnt|m3u8?)$/i;
/** A name may come close to a file's in a level, and mean nothing by it. */
const LABELS = new Set(['id', 'name', 'parent', 'prefab', 'model']);
const MIN_FRAGMENT = 3;

/** Windows and macOS find a file whatever its case, so their users' code may not have it right. */
const folded = (text: string): string => text.normalize().toLowerCase().replace(/\\+/g, '/');
const fromAssets = (text: string): string =>
  folded(text)
    .replace(/^(.*\/)?assets\/|^\.?\//, '')
    .replace(/[?#].*/, '');

/** Every string of a JSON file or a .glb, with its key. */
export function stringsIn(bytes: Uint8Array): [key: string, text: string][] {
  const strings: [string, string][] = [];
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    const json =
      buffer.toString('latin1', 0, 4) === 'glTF' ? buffer.subarray(20, 20 + buffer.readUint32LE(12)) : buffer;
    JSON.parse(new TextDecoder().decode(json), (key, value) => {
      if (typeof value === 'string' && key !== '$schema' && !value.startsWith('data:')) strings.push([key, value]);
    });
  } catch {
    // The page will say what is wrong with it.
  }
  return strings;
}

class Finder {
  readonly used = new Set<string>();
  private readonly files: { path: string; lower: string; name: string }[];
  private readonly byPath = new Map<string, string[]>();
  /** By a file's name, its stem with or without a number, and each folder above it. */
  private readonly byPart = new Map<string, string[]>();

  constructor(paths: string[]) {
    this.files = paths.map((path) => ({ path, lower: folded(path), name: posix.basename(folded(path)) }));
    const list = (index: Map<string, string[]>, key: string, path: string): void => {
      if (!index.get(key)?.push(path)) index.set(key, [path]);
    };
    for (const { path, lower } of this.files) {
      list(this.byPath, lower, path);
      const names = lower.split('/');
      for (const tail of names.map((_, i) => names.slice(i).join('/'))) {
        const stem = tail.replace(/\.[^./]*$/, '');
        for (const key of new Set([tail, stem, stem.replace(/[ _-]?\d+$/, '')])) list(this.byPart, key, path);
      }
    }
  }

  private add(paths: string[] = []): void {
    for (const path of paths) this.used.add(path);
  }

  private addWhere(test: (lower: string, name: string) => boolean): void {
    for (const { path, lower, name } of this.files) if (test(lower, name)) this.used.add(path);
  }

  addPath(text: string): void {
    this.add(this.byPath.get(fromAssets(text)));
  }

  /** "music/theme.ogg", "theme.ogg" or "theme"; and "step" for step-1.ogg. */
  addNamed(text: string): void {
    if (text) this.add(this.byPart.get(fromAssets(text)));
  }

  addFolder(text: string): void {
    const folder = `/${fromAssets(text).replace(/\/$/, '')}/`;
    if (folder !== '//') this.addWhere((lower) => `/${lower}`.includes(folder));
  }

  /** It looks at all that lies between quotes, commas or lines, so it needs no parser and suits any language. */
  addFromCode(code: string): void {
    const text = folded(code.replace(/\\(?=['"])/g, ''));
    this.addWhere((_, name) => text.includes(name));
    for (const piece of new Set(text.split(/["'`,;\t\r\n]|\$\{[^{}]*\}|: /).map((each) => each.trim()))) {
      if (!/^[^(){}=<>]{1,255}$/.test(piece)) continue;
      this.addNamed(piece);
      this.addFolder(piece);
    }
    // The start of a path: "cards/ace-" + suit, or `cards/ace-${suit}`.
    for (const [, start] of text.matchAll(/["'`]([^"'`\n$]+)(?:\$\{|["'`]\s*\+)/g)) {
      const prefix = `/${fromAssets(start)}`;
      if (/assets\/$/.test(start) || prefix.length > MIN_FRAGMENT)
        this.addWhere((lower) => `/${lower}`.includes(prefix));
    }
    // The rest of one whose start is not known: `${suit}-ace.png`, or suit + "-ace.png".
    for (const [, inTemplate, added] of text.matchAll(
      /`(?:\$\{[^{}]*\}[/_-]?)+([^`$\n]*)|(?<!["'`]\s*\+\s*[\w.]*\s*)\+\s*["']([^"'\n]*\.\w+)["']/g,
    )) {
      const fragment = inTemplate ?? added;
      if (fragment.length >= MIN_FRAGMENT && /^\S*[./_-]/.test(fragment))
        this.addWhere((lower) => lower.includes(fragment));
    }
  }

  /** Levels, models and bakes name other files exactly. A game's components may hold just a part of a path. */
  addFromData(path: string, bytes: Uint8Array): void {
    const isLevel = /^levels\/.*\.json$/.test(path);
    for (const [key, text] of new Map(
      stringsIn(bytes).map(([key, text]) => [`${LABELS.has(key)} ${text}`, [key, text]]),
    ).values()) {
      this.addPath(text);
      if (key === 'uri' && !/^([/\\]|\w+:)/.test(text))
        this.addPath(resolveUri(path, text.replace(/%2f|%5c|%3a/gi, '_')));
      else if (text.includes('.')) this.addPath(posix.join(posix.dirname(path), folded(text)));
      if (!isLevel || LABELS.has(key)) continue;
      if (!this.byPath.has(fromAssets(text))) this.addNamed(text);
      if (text.includes('/')) this.addFolder(text);
    }
    if (!isLevel && !path.startsWith('bakes/') && TEXT_FILE.test(path) && !/licen[cs]e/i.test(path))
      this.addFromCode(new TextDecoder().decode(bytes));
  }
}

export async function usedAssets(paths: string[], { roots, code, libraryCode, read }: AssetUses): Promise<Set<string>> {
  const finder = new Finder(paths);
  for (const path of roots) finder.addPath(path);
  for (const text of code) finder.addFromCode(text);
  for (const text of libraryCode)
    for (const [, word] of text.matchAll(/["'`]([\w./-]+)(?=["'`])/g)) finder.addNamed(word);
  for (const path of finder.used)
    if (TEXT_FILE.test(path) || /\.(glb|gltf|vrma?)$/i.test(path)) finder.addFromData(path, await read(path));
  return finder.used;
}
