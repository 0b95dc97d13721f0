import './notice.css';
import { element } from '../../platform/ui/dom.ts';

/** A line at the foot of the page, with buttons. It fades unless it `stays`, and comes back if the level fails. */
export function showNotice(text: string, stays: boolean, actions: Record<string, () => unknown> = {}): void {
  const notice = element('div', { className: `ui editor-notice${stays ? '' : ' editor-passing'}`, role: 'status' });
  const buttons = Object.entries({ ...actions, Close: () => notice.remove() }).map(([label, onclick]) =>
    element('button', { onclick }, label),
  );
  notice.append(element('span', {}, text), ...buttons);
  document.body.append(notice);
}
