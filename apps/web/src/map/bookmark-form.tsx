import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface FormProps {
  suggestion: string;
  onSave(name: string): void;
  onLeave(): void;
}

/** As the travel plugin has it. */
const NAME_LENGTH_MAX = 40;

/** Asks for a new bookmark's name. */
export function BookmarkForm({ suggestion, onSave, onLeave }: FormProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    field.current!.value = suggestion;
    field.current!.focus();
    field.current!.select();
  }, [suggestion]);

  function save(event: Event): void {
    event.preventDefault();
    onSave(field.current!.value.trim() || suggestion);
  }

  function press(event: KeyboardEvent): void {
    if (event.key !== 'Escape' || event.isComposing) return;
    event.preventDefault();
    onLeave();
  }

  return (
    <form class="picked" onSubmit={save}>
      <input
        ref={field}
        type="text"
        aria-label="The bookmark's name"
        autocomplete="off"
        dir="auto"
        maxLength={NAME_LENGTH_MAX}
        onKeyDown={press}
      />
      <button type="button" onClick={onLeave}>
        Cancel
      </button>
      <button type="submit" class="primary">
        Save
      </button>
    </form>
  );
}
