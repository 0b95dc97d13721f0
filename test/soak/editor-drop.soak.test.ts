import { expect, test } from 'vitest';
import { slowFrames } from '../support/every-feature.ts';
import { gltfFile, square } from '../support/gltf.ts';
import { skipDraws, useBuiltSite } from '../support/page.ts';

const open = useBuiltSite();

test('a file that is dropped between one app and the next is imported, once', async () => {
  const { page, ready } = await open('?level=pasture&quality=low', { before: [skipDraws, slowFrames] });
  await ready();
  await page.evaluate(
    (bytes) => {
      const drop = () => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], 'Hut.gltf'));
        dispatchEvent(new DragEvent('drop', { dataTransfer, clientX: 120, clientY: 120 }));
      };
      window.app.signal.addEventListener('abort', () => queueMicrotask(drop));
    },
    [...gltfFile({ meshes: [{ primitives: [square(2)] }] })],
  );
  await page.keyboard.press('F2');
  const huts = () => window.app.level.entities.filter((entity) => JSON.stringify(entity).includes('"Hut"')).length;
  await expect.poll(() => page.evaluate(huts), { timeout: 20_000 }).toBe(1);
});
