import type { LevelFile } from '../../../src/core/level/level.ts';

const LINE_WIDTH = 200;

const toMillimetres = (_key: string, value: unknown): unknown =>
  typeof value === 'number' ? Math.round(value * 1000) / 1000 : value;

function format(value: unknown, indent: string): string {
  const line = JSON.stringify(value, toMillimetres);
  if (line.length <= LINE_WIDTH || typeof value !== 'object' || value === null) return line;
  const inner = `${indent}  `;
  if (Array.isArray(value)) return `[\n${value.map((item) => inner + format(item, inner)).join(',\n')}\n${indent}]`;
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return `{\n${fields.map(([key, field]) => `${inner}${JSON.stringify(key)}: ${format(field, inner)}`).join(',\n')}\n${indent}}`;
}

/** JSON with a line for each prop, light and marker, so that changes make short diffs. */
export function formatLevel(level: LevelFile): string {
  return `${format(level, '')}\n`;
}
