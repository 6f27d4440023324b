import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { MapKit } from './kit.ts';
import type { Journey } from './planet/navigator.ts';

const LOOK_MS = 250;

/** The player's own route, for as long as a part of the page shows it. */
export function useJourney(kit: MapKit): Journey | undefined {
  const [journey, setJourney] = useState(kit.planet?.navigator.journey);
  useEffect(() => {
    const navigator = kit.planet?.navigator;
    if (!navigator) return undefined;
    const timer = setInterval(() => {
      navigator.follow(kit.traveller());
      setJourney(navigator.journey);
    }, LOOK_MS);
    return () => clearInterval(timer);
  }, [kit]);
  return journey;
}

export function JourneyCard({ journey, onEnd }: { journey: Journey; onEnd(): void }): JSX.Element {
  return (
    <div class="picked journey">
      <p>
        <bdi>To {journey.goal.title}</bdi>
        <small>{journey.summary}</small>
      </p>
      <button type="button" onClick={onEnd}>
        End route
      </button>
    </div>
  );
}
