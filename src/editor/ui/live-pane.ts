import { Pane } from 'tweakpane';
import type { Panel } from '../context.ts';
import { refreshPane } from './form.ts';

type Content = Omit<Panel, 'title'>;

/** A pane that follows the editor: its values are refreshed, and its controls are made again when they no longer fit. */
export class LivePane {
  private shown: { content: Content; shape: string; pane: Pane; life: AbortController } | undefined;

  constructor(private readonly container: HTMLElement) {}

  show(content: Content): void {
    const shape = JSON.stringify(content.shape());
    const { container, shown } = this;
    if (shown?.content === content && shown.shape === shape) {
      refreshPane(shown.pane);
      return;
    }
    const scrollTop = shown?.content === content ? container.scrollTop : 0;
    this.clear();
    const pane = new Pane({ container });
    this.shown = { content, shape, pane, life: new AbortController() };
    content.build(pane, this.shown.life.signal);
    container.scrollTop = scrollTop;
  }

  clear(): void {
    this.shown?.life.abort();
    this.shown?.pane.dispose();
    this.shown = undefined;
    this.container.replaceChildren();
  }
}
