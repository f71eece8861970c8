import type { ComponentChildren, RenderableProps } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface Props {
  readonly label: string;
  readonly wide?: boolean;
  onClose(): void;
}

/** A dialog at the side of the page. It stays open until its owner removes it. */
export function Panel({ label, wide, onClose, children }: RenderableProps<Props>): ComponentChildren {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // A browser may close the dialog without asking first.
    element?.addEventListener('close', onClose);
    return () => {
      element?.removeEventListener('close', onClose);
      // Closing returns the focus to where it was.
      element?.close();
    };
  }, [onClose]);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: a click on the backdrop does what Escape already does
    <dialog
      ref={dialog}
      class={wide ? 'wide' : undefined}
      aria-label={label}
      onCancel={(event) => {
        event.preventDefault();
        onClose();
      }}
      onClick={({ target }) => target === dialog.current && onClose()}
    >
      <div>{children}</div>
    </dialog>
  );
}
