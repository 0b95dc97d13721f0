/** The vertices picked in the face panel, as lines of an exclusion list. Lines written by hand are left alone. */

const PICKED = /^(\d+)(?:-(\d+))? # picked$/;

const linesOf = (text: string): string[] => text.split(/\r\n?|\n/);

/** Numbers from `count` up are dropped. */
export function readPicked(text: string, count: number): Set<number> {
  const picked = new Set<number>();
  for (const line of linesOf(text)) {
    const [, from, to = from] = line.match(PICKED) ?? [];
    for (let vertex = Number(from); vertex <= Math.min(Number(to), count - 1); vertex++) picked.add(vertex);
  }
  return picked;
}

export function writePicked(text: string, picked: ReadonlySet<number>): string {
  const own = linesOf(text.trimEnd()).filter((line) => text.trim() !== '' && !PICKED.test(line));
  const ranges = [...picked]
    .filter((vertex) => !picked.has(vertex - 1))
    .sort((a, b) => a - b)
    .map((from) => {
      let to = from;
      while (picked.has(to + 1)) to++;
      return `${from}${to > from ? `-${to}` : ''} # picked`;
    });
  return [...own, ...ranges].map((line) => `${line}\n`).join('');
}
