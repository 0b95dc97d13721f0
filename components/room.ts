/// <reference lib="es2024.arraybuffer" />
/** Keeps the columns that grow long enough for the entities in use. A column stays the same object as it grows. */

export const MAX_ENTITIES = 131_072;

export type NumberColumn = Float32Array | Float64Array | Int32Array | Uint8Array;
interface ColumnKind<Column> {
  new (buffer: ArrayBuffer): Column;
  readonly BYTES_PER_ELEMENT: number;
}

/** Entities that there is room for. Chrome before 111 and Firefox before 128 cannot resize a buffer. */
let room = 'resize' in ArrayBuffer.prototype ? 2048 : MAX_ENTITIES;
/** Held weakly, since a system's own go with its app. */
const stores = new Set<WeakRef<ArrayBuffer | unknown[]>>();
const collected = new FinalizationRegistry<WeakRef<ArrayBuffer | unknown[]>>((store) => stores.delete(store));

function follow<Store extends ArrayBuffer | unknown[]>(store: Store): Store {
  const reference = new WeakRef(store);
  stores.add(reference);
  collected.register(store, reference);
  return store;
}

export function growingColumn<Column>(Kind: ColumnKind<Column>, width: number): Column {
  const bytes = width * Kind.BYTES_PER_ELEMENT;
  return new Kind(follow(new ArrayBuffer(room * bytes, { maxByteLength: MAX_ENTITIES * bytes })));
}

export const growingList = <T>(): T[] => follow(new Array(room));

export function makeRoomFor(entity: number): void {
  if (entity < room) return;
  room = Math.min(2 ** Math.ceil(Math.log2(entity + 1)), MAX_ENTITIES);
  for (const reference of stores) {
    const store = reference.deref();
    if (Array.isArray(store)) store.length = Math.max(store.length, room);
    else store?.resize((store.maxByteLength / MAX_ENTITIES) * room);
  }
}

/** How many numbers a column holds for each entity. */
export function widthOf({ buffer, length }: NumberColumn): number {
  return length / ((buffer as ArrayBuffer).resizable ? room : MAX_ENTITIES);
}
