/** Just enough SVG to draw signs and patterns. Every drawing spans -50 to 50 both ways, with y down. */
import sharp from 'sharp';

export function path(d: string, fill: string, line = 'none', width = 0): string {
  return `<path d="${d}" fill="${fill}" stroke="${line}" stroke-width="${width}" stroke-linecap="round" stroke-linejoin="round"/>`;
}

export function disc(x: number, y: number, radius: number, fill: string): string {
  return `<circle cx="${x}" cy="${y}" r="${radius}" fill="${fill}"/>`;
}

export function rect(x: number, y: number, width: number, height: number, fill: string): string {
  return path(`M${x} ${y}h${width}v${height}h${-width}z`, fill);
}

export function group(transform: string, ...content: string[]): string {
  return `<g transform="${transform}">${content.join('')}</g>`;
}

export function repeat(count: number, draw: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => draw(index)).join('');
}

/** `count` copies, turned about the centre. */
export function around(count: number, content: string, phase = 0): string {
  return repeat(count, (i) => group(`rotate(${((i + phase) * 360) / count})`, content));
}

/** Rasterises drawings into a square grid, row by row. */
export function drawSheet(drawings: string[], size: number): ReturnType<typeof sharp> {
  const columns = Math.ceil(Math.sqrt(drawings.length));
  const cells = drawings.map(
    (drawing, i) =>
      `<svg x="${i % columns}" y="${Math.floor(i / columns)}" width="1" height="1" viewBox="-50 -50 100 100">${drawing}</svg>`,
  );
  const frame = `width="${size}" height="${size}" viewBox="0 0 ${columns} ${columns}"`;
  return sharp(Buffer.from(`<svg xmlns="http://www.w3.org/2000/svg" ${frame}>${cells.join('')}</svg>`));
}
