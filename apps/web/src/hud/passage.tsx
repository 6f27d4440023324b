// What makes a long dialog readable.
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';

/** Each line is a paragraph. */
export function Passage({ text }: { text: string }): JSX.Element {
  return (
    <div class="prose passage">
      {text.split(/(?<=\n)/).map((line, index) => (
        <p key={index} dir="auto">
          {line}
        </p>
      ))}
    </div>
  );
}

/** Goes last in a card that scrolls, and shows while some of that is below its edge. */
export function More(): JSX.Element {
  const end = useRef<HTMLDivElement>(null);
  const [isShown, show] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => show(!entries.at(-1)!.isIntersecting), {
      root: end.current!.parentElement,
    });
    observer.observe(end.current!);
    return () => observer.disconnect();
  }, []);
  function turnPage(): void {
    const card = end.current!.parentElement!;
    card.scrollBy(0, 0.75 * card.clientHeight);
  }
  return (
    <>
      <div ref={end} />
      <div class="more" aria-hidden>
        {isShown && <span onClick={turnPage}>More ▾</span>}
      </div>
    </>
  );
}
