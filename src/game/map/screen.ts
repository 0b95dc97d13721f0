/** The map's panel. The sheet lies in a window that scrolls, which gives a finger its panning. */
import { type App, clamp, element, resource, useInput, usePanels, withKeycaps } from 'highmeadow';
import { useGoals } from '../goals.ts';
import { drawSheet } from './sheet.ts';
import './map.css';

/** Pixels a metre. At 0 the whole sheet shows. */
const ZOOMS = [0, 1.5, 2.8];
/** Pixels a second. */
const PANNING = 600;
/** Pixels of a wheel's turning for each zoom. */
const NOTCH = 100;

/** Runs `steer` each frame while the map is open. */
const useSteering = resource((app) => {
  const steering: { steer?: (seconds: number) => void } = {};
  useInput(app).define('mapNext', { controls: ['KeyR', 'Pad3'], contexts: ['menu'] });
  app.addSystem('input', 'map', ({ realDelta }) => steering.steer?.(realDelta));
  return steering;
});

/** Resolves when it is closed. */
export function showMap(app: App): Promise<void> {
  const [input, goals, steering, sheet] = [useInput(app), useGoals(app), useSteering(app), drawSheet(app)];
  const view = element('div', { className: 'map-view' }, sheet.root);
  let [zoom, turned] = [1, 0];

  function centreOn(x: number, y: number): void {
    view.scrollTo(x - view.clientWidth / 2, y - view.clientHeight / 2);
  }
  const show = (node?: HTMLElement): void => node && centreOn(node.offsetLeft, node.offsetTop);

  /** It keeps the middle of the window where it is, or goes back to the player from the whole sheet. */
  function zoomTo(next: number): void {
    const [wasWhole, before] = [zoom === 0, sheet.root.offsetWidth];
    const x = view.scrollLeft + Math.min(view.clientWidth, before) / 2;
    const y = view.scrollTop + Math.min(view.clientHeight, before) / 2;
    const side = Math.max(ZOOMS[next] * sheet.side, Math.min(view.clientWidth, view.clientHeight));
    zoom = next;
    sheet.root.classList.toggle('whole', zoom === 0);
    sheet.root.style.width = `${side}px`;
    if (wasWhole) show(sheet.arrow);
    else centreOn((x * side) / before, (y * side) / before);
  }
  const zoomRound = (): void => zoomTo((zoom + ZOOMS.length - 1) % ZOOMS.length);

  function fit(): void {
    zoomTo(zoom);
    show(sheet.arrow);
  }

  function trackNext(): void {
    goals.trackNext();
    show(sheet.showTracked());
  }

  view.onpointermove = ({ pointerType, buttons, movementX, movementY }) => {
    if (pointerType === 'mouse' && buttons) view.scrollBy(-movementX, -movementY);
  };
  view.onwheel = (event) => {
    event.preventDefault();
    turned += event.deltaMode ? Math.sign(event.deltaY) * NOTCH : event.deltaY;
    if (Math.abs(turned) < NOTCH) return;
    zoomTo(clamp(zoom - Math.sign(turned), 0, ZOOMS.length - 1));
    turned = 0;
  };

  return new Promise((resolve) => {
    function close(): void {
      steering.steer = undefined;
      removeEventListener('resize', fit);
      panel.close();
      resolve();
    }
    /** Not a menu's item, so that the arrows are free to pan. */
    function control(action: string, label: string, onclick: () => void): HTMLElement {
      const text = input.device === 'touch' ? [label] : withKeycaps(input, `{${action}} ${label}`);
      return element('button', { onclick, onmousedown: (event) => event.preventDefault() }, ...text);
    }
    const bar = element(
      'nav',
      {},
      element('h2', {}, app.level.name),
      control('menuAccept', 'Zoom', zoomRound),
      ...(goals.tracked ? [control('mapNext', 'Next mark', trackNext)] : []),
      control('map', 'Close', close),
    );
    const rose = element('i', { className: 'map-rose', ariaHidden: 'true' }, 'N');
    const panel = usePanels(app).open(element('section', { className: 'map' }, view, rose, bar), { onBack: close });
    fit();
    addEventListener('resize', fit, { signal: app.signal });

    steering.steer = (seconds) => {
      const pixels = PANNING * seconds;
      view.scrollBy(input.axis('menuLeft', 'menuRight') * pixels, input.axis('menuUp', 'menuDown') * pixels);
      if (input.pressed('map')) close();
      else if (input.pressed('menuAccept')) zoomRound();
      else if (input.pressed('mapNext')) trackNext();
    };
  });
}
