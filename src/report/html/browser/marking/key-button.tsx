import type { ComponentChildren, RenderableProps } from 'preact';

interface Props {
  /** The key that does the same. */
  readonly hint: string;
  readonly style?: string;
  onClick(): void;
}

export function KeyButton({ hint, style = '', onClick, children }: RenderableProps<Props>): ComponentChildren {
  return (
    <button type="button" class={`action ${style}`} onClick={onClick} onMouseDown={keepFocus}>
      <kbd>{hint}</kbd> {children}
    </button>
  );
}

/** After a click, the space bar must still move in the code, and not press the button again. */
export function keepFocus(event: MouseEvent): void {
  event.preventDefault();
}
