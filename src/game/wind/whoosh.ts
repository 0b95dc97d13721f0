import { resource, Sound, soundFile, spawnSound } from 'highmeadow';

/** `useWhoosh(app)(volume, seconds)` swells the sound of a gust and lets it die. */
export const useWhoosh = resource((app): ((volume: number, seconds: number) => void) => {
  const emitter = spawnSound(app, soundFile('gust'), { volume: 0 });
  const swell = { volume: 0, seconds: 1, share: 1 };
  app.addSystem('update', 'wind', ({ delta }) => {
    if (swell.share === 1) return;
    swell.share = Math.min(1, swell.share + delta / swell.seconds);
    Sound.volume[emitter] = swell.share < 1 ? swell.volume * Math.sin(swell.share * Math.PI) : 0;
  });
  return (volume, seconds) => void Object.assign(swell, { volume, seconds, share: 0 });
});
