import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

export interface MenuItem {
  label: string;
  choose(): Promise<void>;
}

interface Props {
  title: string;
  items: MenuItem[];
  /** What the files will hold. */
  note?: string;
  look?: 'quiet';
}

/** A button that opens a list of files to save. */
export function Menu({ title, items, note, look }: Props): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  const [pending, setPending] = useState(0);
  const button = useRef<HTMLButtonElement>(null);
  const close = (): void => {
    setOpen(false);
    button.current!.focus();
  };
  useLayoutEffect(() => {
    if (!isOpen) return;
    const listening = new AbortController();
    const leave = ({ target }: Event): unknown =>
      button.current!.parentNode!.contains(target as Node) || setOpen(false);
    addEventListener('pointerdown', leave, listening);
    addEventListener('focusin', leave, listening);
    // A click in the calculator's frame reaches this page only as a loss of focus.
    addEventListener('blur', () => setOpen(false), listening);
    addEventListener('keydown', ({ key }) => key === 'Escape' && close(), listening);
    return () => listening.abort();
  }, [isOpen]);
  const pick = async ({ choose }: MenuItem): Promise<void> => {
    close();
    setPending((count) => count + 1);
    await choose();
    setPending((count) => count - 1);
  };
  return (
    <div class="menu">
      <button ref={button} type="button" class={look} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {pending > 0 ? 'Saving…' : title}
      </button>
      {isOpen && (
        <ul>
          {note && <li class="help">{note}</li>}
          {items.map((item) => (
            <li key={item.label}>
              <button type="button" onClick={() => pick(item)}>
                {item.label}
              </button>
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
