/** The list of painters: sets each up once its code is here, and runs them pass by pass. */
import type { CpuTimer, Profile } from '../engine/profile.ts';
import type { Gpu } from '../gl/gpu.ts';
import { PASSES, type Painter, type PainterSetup, type Pass, setPassState } from './painter.ts';
import type { View } from './view.ts';

export interface PainterEntry {
  readonly name: string;
  readonly timer: CpuTimer;
  /** Undefined while its code is loading. */
  setUp: PainterSetup | undefined;
}

/** One painter's part in one pass. */
interface Stroke {
  entry: PainterEntry;
  paint: (view: View) => void;
}

export interface Painters {
  /** Sets up those that are new. */
  update(): void;
  /** `announce` is given each painter's name before it runs. */
  run(pass: Pass, view: View, announce?: (name: string) => void): void;
}

export function createPainters(gpu: Gpu, entries: PainterEntry[], profile: Profile): Painters {
  const painters: (Painter | undefined)[] = [];
  const strokes = new Map<Pass, Stroke[]>(PASSES.map((pass) => [pass, []]));

  function strokesOf(pass: Pass): Stroke[] {
    return entries.flatMap((entry, i) => {
      const paint = painters[i]?.[pass]?.bind(painters[i]);
      return paint ? [{ entry, paint }] : [];
    });
  }

  return {
    update() {
      for (let i = 0; i < entries.length; i++) {
        const { setUp } = entries[i];
        if (painters[i] || !setUp) continue;
        painters[i] = setUp(gpu);
        for (const pass of PASSES) strokes.set(pass, strokesOf(pass));
      }
    },
    run(pass, view, announce) {
      const due = strokes.get(pass) as Stroke[];
      for (let i = 0; i < due.length; i++) {
        const { entry, paint } = due[i];
        announce?.(entry.name);
        setPassState(gpu.gl, pass);
        const outer = profile.charge(entry.timer);
        paint(view);
        profile.charge(outer);
      }
    },
  };
}
