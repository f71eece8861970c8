import type { ComponentChildren, RenderableProps } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { KeyButton } from './key-button.js';

interface Props {
  readonly title: string;
  /** `side` leaves the code in view. */
  readonly style: 'side' | 'wide' | 'small';
  onClose(): void;
}

/** It stays open until its owner removes it. The first field gets the focus. */
export function Dialog({ title, style, onClose, children }: RenderableProps<Props>): ComponentChildren {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    const field = element?.querySelector<HTMLInputElement | HTMLTextAreaElement>('textarea, input');
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={`over ${style}`}
      aria-label={title}
      onCancel={(event) => {
        event.preventDefault();
        onClose();
      }}
    >
      <div>
        <header>
          <h2>{title}</h2>
          <KeyButton hint="Esc" onClick={onClose}>
            Close
          </KeyButton>
        </header>
        {children}
      </div>
    </dialog>
  );
}

interface PromptProps extends Omit<Props, 'style'> {
  readonly label: string;
  readonly initial: string;
  /** Returns what is wrong with the text, or nothing if it was used. */
  onAnswer(text: string): string | undefined;
}

/** Asks for one line of text. */
export function Prompt({ title, label, initial, onAnswer, onClose }: PromptProps): ComponentChildren {
  const [text, setText] = useState(initial);
  const [error, setError] = useState<string>();
  const submit = (event: Event): void => {
    event.preventDefault();
    const wrong = onAnswer(text);
    if (wrong) setError(wrong);
    else onClose();
  };
  return (
    <Dialog title={title} style="small" onClose={onClose}>
      <form onSubmit={submit}>
        <label class="field">
          {label}
          <input autocomplete="off" value={text} onInput={(event) => setText(event.currentTarget.value)} />
        </label>
        <p class="wrong" role="alert">
          {error}
        </p>
        <button type="submit" class="action main">
          <kbd>Enter</kbd> OK
        </button>
      </form>
    </Dialog>
  );
}
