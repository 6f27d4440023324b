import type { ByteReader } from './byte-reader.ts';
import type { ByteWriter } from './byte-writer.ts';

/** How a value lies in a record. One description serves both directions, so reader and writer cannot drift apart. */
export interface Layout<T> {
  /** A lower bound on the size, against which counts are checked before allocating. */
  readonly bytesMin: number;
  read(reader: ByteReader): T;
  write(writer: ByteWriter, value: T): void;
}

export const u8: Layout<number> = { bytesMin: 1, read: (r) => r.u8(), write: (w, value) => w.u8(value) };
export const u16: Layout<number> = { bytesMin: 2, read: (r) => r.u16(), write: (w, value) => w.u16(value) };
export const i16: Layout<number> = { bytesMin: 2, read: (r) => r.i16(), write: (w, value) => w.i16(value) };
export const u32: Layout<number> = { bytesMin: 4, read: (r) => r.u32(), write: (w, value) => w.u32(value) };
export const i32: Layout<number> = { bytesMin: 4, read: (r) => r.i32(), write: (w, value) => w.i32(value) };
export const f32: Layout<number> = { bytesMin: 4, read: (r) => r.f32(), write: (w, value) => w.f32(value) };
export const f64: Layout<number> = { bytesMin: 8, read: (r) => r.f64(), write: (w, value) => w.f64(value) };
export const bool32: Layout<boolean> = { bytesMin: 4, read: (r) => r.u32() !== 0, write: (w, on) => w.u32(on ? 1 : 0) };

/** A compressed unsigned integer of one, two or four bytes. */
export const cuint: Layout<number> = {
  bytesMin: 1,
  read(r) {
    const first = r.u8();
    if (first < 0x80) return first;
    const high = ((first & 0x3f) << 8) | r.u8();
    return first < 0xc0 ? high : high * 0x10000 + r.u16();
  },
  write(w, value) {
    if (value < 0x80) return w.u8(value);
    const long = value >= 0x4000;
    const high = long ? value >>> 16 : value;
    w.u8((long ? 0xc0 : 0x80) + (high >>> 8));
    w.u8(high & 0xff);
    if (long) w.u16(value & 0xffff);
  },
};

/** An id stored as its distance from `base`, in two bytes or four. */
export function packedId(base: number): Layout<number> {
  return {
    bytesMin: 2,
    read(r) {
      const first = r.u16();
      return base + (first & 0x8000 ? (first & 0x3fff) * 0x10000 + r.u16() : first);
    },
    write(w, id) {
      if (id - base >= 0x4000) w.u16(0x8000 + ((id - base) >>> 16));
      w.u16((id - base) & 0xffff);
    },
  };
}

/** A u32 for which only one value is understood. */
export function only(expected: number, name: string): Layout<number> {
  return {
    ...u32,
    read(r) {
      const value = r.u32();
      return value === expected ? value : r.fail('unsupported', `${name} ${value} is not supported`);
    },
  };
}

/** Pads to a multiple of four bytes after the value. */
export function aligned<T>(item: Layout<T>): Layout<T> {
  return {
    bytesMin: item.bytesMin,
    read(r) {
      const value = item.read(r);
      r.align4();
      return value;
    },
    write(w, value) {
      item.write(w, value);
      w.align4();
    },
  };
}

/** Exactly `count` items, with no count stored. */
export function array<T>(item: Layout<T>, count: number): Layout<T[]> {
  return {
    bytesMin: count * item.bytesMin,
    read(r) {
      r.expectRoom(count, item.bytesMin);
      // A mesh is mostly short lists, and one that is grown by pushing keeps room for 17 items.
      // oxlint-disable-next-line unicorn/no-new-array
      const items = new Array<T>(count);
      for (let i = 0; i < count; i++) items[i] = item.read(r);
      return items;
    },
    write(w, items) {
      if (items.length !== count) throw new RangeError(`expected ${count} items, got ${items.length}`);
      for (const value of items) item.write(w, value);
    },
  };
}

/** A count, then that many items. */
export function list<T>(item: Layout<T>, counter: Layout<number> = u32): Layout<T[]> {
  return {
    bytesMin: counter.bytesMin,
    read: (r) => array(item, counter.read(r)).read(r),
    write(w, items) {
      counter.write(w, items.length);
      array(item, items.length).write(w, items);
    },
  };
}

/** Exactly `count` keys and values, kept in file order. */
export function pairs<T>(key: Layout<number>, value: Layout<T>, count: number): Layout<Map<number, T>> {
  return {
    bytesMin: count * (key.bytesMin + value.bytesMin),
    read(r) {
      r.expectRoom(count, key.bytesMin + value.bytesMin);
      const entries = new Map<number, T>();
      for (let i = 0; i < count; i++) entries.set(key.read(r), value.read(r));
      return entries;
    },
    write(w, entries) {
      for (const [k, v] of entries) {
        key.write(w, k);
        value.write(w, v);
      }
    },
  };
}

/** A count, then that many keys and values. */
export function map<T>(key: Layout<number>, value: Layout<T>, counter: Layout<number> = u32): Layout<Map<number, T>> {
  return {
    bytesMin: counter.bytesMin,
    read: (r) => pairs(key, value, counter.read(r)).read(r),
    write(w, entries) {
      counter.write(w, entries.size);
      pairs(key, value, entries.size).write(w, entries);
    },
  };
}

export const blob: Layout<Uint8Array> = {
  bytesMin: 4,
  read: (r) => r.bytes(r.u32()),
  write(w, bytes) {
    w.u32(bytes.length);
    w.bytes(bytes);
  },
};

/** A field's layout, or a function that picks it from the fields before it; `undefined` means that it is absent. */
type Field<T, K extends keyof T> = Layout<NonNullable<T[K]>> | ((earlier: T) => Layout<NonNullable<T[K]>> | undefined);

/** Named fields, in the order in which they are listed. */
export function struct<T extends object>(fields: { [K in keyof T]-?: Field<T, K> }): Layout<T> {
  const names = Object.keys(fields) as (keyof T & string)[];
  const layouts = Object.values(fields) as (Layout<unknown> | ((earlier: T) => Layout<unknown> | undefined))[];
  const layoutAt = (index: number, value: T): Layout<unknown> | undefined => {
    const layout = layouts[index];
    return typeof layout === 'function' ? layout(value) : layout;
  };
  return {
    bytesMin: layouts.reduce((sum, layout) => sum + (typeof layout === 'function' ? 0 : layout.bytesMin), 0),
    read(r) {
      const value = {} as T;
      for (let i = 0; i < names.length; i++) {
        const layout = layoutAt(i, value);
        if (layout) value[names[i]] = layout.read(r) as T[keyof T & string];
      }
      return value;
    },
    write(w, value) {
      names.forEach((name, i) => {
        const layout = layoutAt(i, value);
        if ((layout === undefined) !== (value[name] === undefined)) {
          throw new RangeError(`the field ${name} is ${layout ? 'missing' : 'given, but the flags leave it out'}`);
        }
        layout?.write(w, value[name]);
      });
    },
  };
}

/** Presents a stored form as a friendlier one; for structures that keep their counts apart from their lists. */
export function converted<Stored, T>(
  stored: Layout<Stored>,
  fromStored: (value: Stored) => T,
  toStored: (value: T) => Stored,
): Layout<T> {
  return {
    bytesMin: stored.bytesMin,
    read: (r) => fromStored(stored.read(r)),
    write: (w, value) => stored.write(w, toStored(value)),
  };
}

/**
 * A structure with count fields that lie apart from the lists they count. The counts are derived when writing and
 * left out of what is read.
 */
export function counted<T extends object, Count extends string>(
  counts: Record<Count, (value: T) => number>,
  fields: Parameters<typeof struct<T & Record<Count, number>>>[0],
): Layout<T> {
  const counters = Object.entries<(value: T) => number>(counts);
  return converted(
    struct<T & Record<Count, number>>(fields),
    (stored) => {
      const value = {} as T;
      for (const name in stored) if (!(name in counts)) value[name as keyof T] = stored[name as keyof T];
      return value;
    },
    (value) =>
      ({ ...value, ...Object.fromEntries(counters.map(([name, count]) => [name, count(value)])) }) as T &
        Record<Count, number>,
  );
}
