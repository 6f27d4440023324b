import type { JSX, RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { Icon } from './icons.tsx';
import type { Bench } from './workbench.tsx';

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

/** A model's preview, drawn once it is scrolled into sight. What has no model gets a pin. */
export function Picture({
  bench: { previews, link },
  model,
}: {
  bench: Bench;
  model: string | undefined;
}): JSX.Element {
  const [frame, isOnScreen] = useOnScreen<HTMLSpanElement>();
  const [drawn, setDrawn] = useState<{ model: string; url: string }>();
  const url = model === undefined ? '' : drawn?.model === model ? drawn.url : undefined;
  useEffect(() => {
    if (!isOnScreen || !previews || model === undefined || url !== undefined) return undefined;
    const show = (picture: string): void => setDrawn({ model, url: picture });
    const wish = link.nameToFetch(model).then(
      (name) => previews(name, show),
      () => show(''),
    );
    return () => void wish.then((forget) => forget?.());
  }, [isOnScreen, previews, link, model, url]);
  return (
    <span ref={frame} class="picture">
      {url && <img src={url} alt="" draggable={false} />}
      {url === '' && <Icon name="pin" />}
    </span>
  );
}
