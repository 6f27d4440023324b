import type { JSX, RefObject } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Preview } from '../previews.ts';
import type { Bench } from './bench.ts';
import { Icon } from './icons.tsx';

export function useOnScreen<Target extends Element>(): [RefObject<Target | null>, boolean] {
  const target = useRef<Target>(null);
  const [isOnScreen, setOnScreen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setOnScreen(entries.at(-1)!.isIntersecting));
    observer.observe(target.current!);
    return () => observer.disconnect();
  }, []);
  return [target, isOnScreen];
}

/** A model may be shown in several places at once. */
function Copy({ of }: { of: HTMLCanvasElement }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => canvas.current!.getContext('2d')!.drawImage(of, 0, 0), [of]);
  return <canvas ref={canvas} width={of.width} height={of.height} />;
}

/** A model's preview, drawn once it is scrolled into sight. What has no model gets a pin. */
export function Picture({
  bench: { previews, link },
  model,
}: {
  bench: Bench;
  model: string | undefined;
}): JSX.Element {
  const [frame, isOnScreen] = useOnScreen<HTMLSpanElement>();
  const [drawn, setDrawn] = useState<{ model: string; picture: Preview }>();
  const shown = model === undefined ? false : drawn?.model === model ? drawn.picture : undefined;
  useEffect(() => {
    if (!isOnScreen || !previews || model === undefined || shown !== undefined) return undefined;
    const show = (picture: Preview): void => setDrawn({ model, picture });
    const wish = link.nameToFetch(model).then(
      (name) => previews(name, show),
      () => show(false),
    );
    return () => void wish.then((forget) => forget?.());
  }, [isOnScreen, previews, link, model, shown]);
  return (
    <span ref={frame} class="picture">
      {shown && <Copy of={shown} />}
      {shown === false && <Icon name="pin" />}
    </span>
  );
}
