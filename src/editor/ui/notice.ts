import './notice.css';
import { element } from '../../platform/ui/dom.ts';

let stack: HTMLElement | undefined;

/** A line at the foot of the page, with buttons. It fades unless it `stays`, and comes back if the level fails. */
export function showNotice(text: string, stays: boolean, actions: Record<string, () => unknown> = {}): HTMLElement {
  const notice = element('div', { className: `ui editor-notice${stays ? '' : ' editor-passing'}`, role: 'status' });
  const buttons = Object.entries({ ...actions, Close: () => notice.remove() }).map(([label, onclick]) =>
    element('button', { onclick }, label),
  );
  notice.append(element('span', {}, text), ...buttons);
  stack ??= document.body.appendChild(element('div', { className: 'editor-notices' }));
  stack.append(notice);
  return notice;
}
