/** A DDS file laid out by byte offset, apart from the project's own writer. `fields` maps offsets to values. */
export function ddsFile(width, height, fields, body) {
  const isDx10 = fields[84] === 'DX10';
  const file = new Uint8Array((isDx10 ? 148 : 128) + body.length);
  const defaults = { 0: 'DDS ', 4: 124, 12: height, 16: width, 76: 32, 80: 4, ...(isDx10 && { 132: 3, 140: 1 }) };
  for (const [offset, value] of Object.entries({ ...defaults, ...fields })) {
    if (typeof value === 'string') file.set(new TextEncoder().encode(value), Number(offset));
    else new DataView(file.buffer).setUint32(Number(offset), value, true);
  }
  file.set(body, file.length - body.length);
  return file;
}
