import { paintMaterial } from '@portalspace/kit/paint/recipe';
import type { MaterialRecipe } from '@portalspace/plans';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** It shows `across` repeats side by side. Painting waits for a pause, so that a slider stays quick. */
export function Swatch({
  recipe,
  size,
  across = 1,
}: {
  recipe: MaterialRecipe;
  size: number;
  across?: number;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const json = JSON.stringify(recipe.layers);
  useEffect(() => {
    const timer = setTimeout(() => {
      const { rgba } = paintMaterial({ layers: JSON.parse(json) as MaterialRecipe['layers'] }, size);
      const image = new ImageData(new Uint8ClampedArray(rgba), size);
      for (let at = 0; at < across; at++) canvas.current?.getContext('2d')?.putImageData(image, at * size, 0);
    }, 30);
    return () => clearTimeout(timer);
  }, [json, size, across]);
  return <canvas ref={canvas} width={size * across} height={size} />;
}
