import { element } from '../../platform/ui/dom.ts';
import './icons.css';

export const bellIcon = (): HTMLElement => element('i', { className: 'icon icon-bell' });
