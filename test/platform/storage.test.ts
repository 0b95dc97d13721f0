import * as v from 'valibot';
import { afterEach, expect, test, vi } from 'vitest';
import { useSettings } from '../../src/engine/settings.ts';
import { openSlot } from '../../src/platform/storage.ts';
import { testApp } from '../support/app.ts';
import { fakeStorage } from '../support/storage.ts';

afterEach(() => vi.unstubAllGlobals());
const spec = { name: 'save', version: 2, schema: v.object({ bells: v.number() }) };

test('what is saved is loaded, and an older version is upgraded', () => {
  const stored = fakeStorage();
  expect(openSlot(spec).save({ bells: 3 })).toBe(true);
  expect(openSlot(spec).load()).toEqual({ bells: 3 });
  stored.set('/save', '{"version":1,"data":4}');
  expect(openSlot({ ...spec, upgrade: (bells) => ({ bells }) }).load()).toEqual({ bells: 4 });
});

test('damaged, ill-formed and newer data is each kept aside, even if it was never loaded', () => {
  const stored = fakeStorage();
  const slot = openSlot(spec);
  const faulty = ['{"vers', '{"version":2,"data":{"bells":"x"}}', '{"version":3,"data":{"bells":1}}'];
  for (const text of faulty) {
    stored.set('/save', text);
    expect([slot.save({ bells: 0 }), slot.problem]).toEqual([true, 'damaged']);
  }
  expect([1, 2, 3].map((copy) => stored.get(`/save.damaged.${copy}`))).toEqual(faulty);
});

test('damaged data is not overwritten when there is no room to keep it', () => {
  const stored = fakeStorage({ capacity: 1 });
  stored.set('/save', 'scribble');
  const slot = openSlot(spec);
  expect([slot.load(), slot.save({ bells: 1 }), stored.get('/save')]).toEqual([undefined, false, 'scribble']);
});

test('settings apply although storage is denied, and are remembered when it is not', async () => {
  vi.stubGlobal('localStorage', undefined);
  const settings = useSettings(await testApp());
  expect([settings.set({ fov: 70 }), settings.values.fov]).toEqual([false, 70]);
  expect(() => settings.set({ fov: 700 })).toThrow();
  fakeStorage();
  settings.set({ invertY: true });
  expect(useSettings(await testApp()).values).toMatchObject({ fov: 70, invertY: true, quality: 'auto' });
});
