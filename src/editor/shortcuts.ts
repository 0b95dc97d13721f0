/** The editor's keys. They are heard even when a problem has stopped the app, so that it can be undone. */
import type { Editor } from './context.ts';
import { deleteSelection, duplicateSelection, frameSelection, groundSelection } from './tools/select.ts';
import type { Commands, Shell } from './ui/shell.ts';

const TYPING = 'input:not([type=checkbox]), select, textarea';

/** Returns what a key press asks for, if anything. */
export function shortcutFor(
  event: KeyboardEvent,
  editor: Editor,
  shell: Shell,
  commands: Commands,
): (() => void) | undefined {
  const { code, key, shiftKey } = event;
  if (code === 'F2') return event.repeat ? () => {} : shiftKey ? commands.playHere : commands.play;
  const isTyping = (event.target as Element).matches?.(TYPING);
  if (event.ctrlKey || event.metaKey) {
    // These go by the letter on the key, as in every other program, where the layout has Latin letters.
    const letter = /^[a-z]$/i.test(key) ? key.toLowerCase() : code.replace('Key', '').toLowerCase();
    if (letter === 's') return commands.save;
    if (isTyping && !(event.target instanceof HTMLSelectElement)) return undefined;
    if (letter === 'z') return shiftKey ? commands.redo : commands.undo;
    return { y: commands.redo, d: () => duplicateSelection(editor) }[letter];
  }
  if (isTyping || event.altKey) return undefined;
  const tool = code.startsWith('Digit') && shell.tools[Number(code.at(-1)) - 1];
  if (tool) return () => shell.chooseTool(tool);
  const resize = (factor: number) => (): void => {
    shell.tool.resize?.(factor);
    shell.update();
  };
  const keys: Record<string, () => void> = {
    BracketLeft: resize(1 / 1.2),
    BracketRight: resize(1.2),
    Delete: () => deleteSelection(editor),
    Backspace: () => deleteSelection(editor),
    KeyF: () => frameSelection(editor),
    KeyG: () => groundSelection(editor),
    Escape: () => (shell.tool === shell.tools[0] ? editor.select(undefined) : shell.chooseTool(shell.tools[0])),
  };
  return keys[code];
}
