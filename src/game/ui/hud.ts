/** The HUD. Each part compares what it shows with what it should, and touches the page only when they differ. */
import { type App, element, showLine, useInput, useSettings } from 'highmeadow';
import { BELL_NAMES } from '../cast.ts';
import { useConversation } from '../conversation.ts';
import { useNotices } from '../notices.ts';
import { BELL_DETAILS } from '../script.ts';
import { useStory } from '../story.ts';
import { compass } from './compass.ts';
import { bellIcon } from './icons.ts';
import type { Part } from './part.ts';
import { speech } from './speech.ts';
import './hud.css';

/** A line of text in which "{action}" becomes that action's key. It keeps its words while it fades out. */
function line(app: App, name: string, read: () => string, prefix = ''): Part {
  const input = useInput(app);
  const root = element('p', { className: `hud-line hud-${name}`, role: 'status' });
  let shown = '';
  let device: string = input.device;
  useSettings(app).changed.listen(() => {
    device = '';
  });
  return {
    root,
    refresh() {
      const text = read();
      if (text === shown && device === input.device) return;
      [shown, device] = [text, input.device];
      root.classList.toggle('shown', text !== '');
      if (text) showLine(root, input, prefix + text);
    },
  };
}

function tally(app: App): HTMLElement {
  const { progress, changed } = useStory(app);
  const icons = BELL_NAMES.map(bellIcon);
  const root = element('div', { className: 'hud-bells', role: 'img' }, ...icons);
  changed.listen(() => {
    for (const [i, name] of BELL_NAMES.entries()) {
      icons[i].dataset.state = progress.bells[name];
      icons[i].style.setProperty('--own', BELL_DETAILS[name].color);
    }
    const states = BELL_NAMES.map((name) => `${BELL_DETAILS[name].title}: ${progress.bells[name]}`);
    root.setAttribute('aria-label', states.join(', '));
  });
  return root;
}

export function hud(app: App): void {
  if (!app.canvas) return;
  const [input, story, notices, talk] = [useInput(app), useStory(app), useNotices(app), useConversation(app)];
  const lines = [
    line(app, 'prompt', () => notices.prompt, '{interact} '),
    line(app, 'caption', () => notices.caption.text),
    line(app, 'hint', () => notices.advice.text || notices.hint),
  ];
  const others = [
    compass(app),
    line(app, 'banner', () => notices.banner.text),
    speech(
      app,
      line(app, 'next', () => (input.device === 'touch' ? '▸' : '{interact}')),
    ),
  ];
  const foot = element('div', { className: 'hud-foot' }, ...lines.map(({ root }) => root));
  const root = element('div', { className: 'ui hud' }, tally(app), foot, ...others.map((part) => part.root));
  document.body.append(root);
  // The touch controls are styled by this.
  const page = document.body.dataset;
  app.onDispose(() => {
    root.remove();
    delete page.hud;
  });
  const parts = [...lines, ...others];
  let [shown, shownOnPage] = ['', ''];

  app.addSystem('render', 'hud', () => {
    const mode = input.context !== 'play' ? 'off' : talk.text ? 'talk' : story.phase;
    if (mode !== shown) root.dataset.mode = shown = mode;
    const onPage = mode === 'play' && notices.prompt ? 'prompt' : mode;
    if (onPage !== shownOnPage) page.hud = shownOnPage = onPage;
    if (mode !== 'off') for (let i = 0; i < parts.length; i++) parts[i].refresh();
  });
}
