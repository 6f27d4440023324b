// The sound of engines: one loop of synthesised firings, played faster as an engine turns faster.
import type { ClientEntity } from '@portalspace/client';
import { clamp, createRandom } from '@portalspace/space';
import { gearAt, gearSpeedsOf } from '@portalspace/vehicles/levers';
import { hear, type Listener } from '../sound/hearing.ts';
import type { Speaker, Voice } from '../sound/speaker.ts';
import { followMachine, type Machine } from '@portalspace/stage/vehicles';

/** Only the loudest are heard. */
const ENGINES_MAX = 6;
const RANGE_METERS = 70;
const FIRINGS_PER_SECOND = 32;
/** No two cylinders are quite alike, which is what makes an engine throb. */
const CYLINDERS = [1, 0.72, 0.9, 0.62];

/** One second at idle. Each firing rings in the exhaust, with a breath of noise. */
function synthesise(sampleRate: number): Float32Array<ArrayBuffer> {
  const random = createRandom(1);
  let noise = 0;
  return Float32Array.from({ length: sampleRate }, (_, i) => {
    const firings = (i / sampleRate) * FIRINGS_PER_SECOND;
    const phase = firings % 1;
    const ring = (turns: number): number => Math.sin(2 * Math.PI * turns * phase);
    noise += 0.06 * (2 * random() - 1 - noise);
    const strength = CYLINDERS[Math.floor(firings) % CYLINDERS.length] * Math.exp(-2.5 * phase);
    return strength * (0.5 * ring(2) + 0.25 * ring(3) + 0.15 * ring(5) + 0.07 * ring(9) + 0.7 * noise);
  });
}

/** From 0 at idle to 1 at the top of a gear. */
function revsOf({ chassis, cab, speed }: Machine): number {
  const speeds = gearSpeedsOf(chassis);
  return clamp(0.85 * (Math.abs(speed) / speeds[gearAt(speeds, speed) - 1]) + 0.15 * Math.abs(cab.forward), 0, 1);
}

/** Call the result each frame, with the vehicles in sight. */
export function createEngineSounds(
  speaker: Speaker,
): (vehicles: ClientEntity[], listener: Listener, seconds: number) => void {
  let running = new Map<number, { machine: Machine; voice: Voice | undefined }>();
  let lastSeconds = 0;
  return (vehicles, listener, seconds) => {
    const before = running;
    const audible = vehicles.flatMap((entity) => {
      const machine =
        entity.cab?.riders[0] && followMachine(entity, before.get(entity.id)?.machine, seconds - lastSeconds);
      if (!machine) return [];
      const volume = 0.25 + 0.2 * Math.abs(machine.cab.forward);
      const heard = hear(listener, { volume, range: RANGE_METERS }, entity.position);
      const rate = 1 + revsOf(machine) * (machine.chassis.gears > 1 ? 3 : 1.6);
      return heard.gain > 0 ? { id: entity.id, machine, heard: { ...heard, rate } } : [];
    });
    running = new Map();
    lastSeconds = seconds;
    for (const { id, machine, heard } of audible
      .toSorted((a, b) => b.heard.gain - a.heard.gain)
      .slice(0, ENGINES_MAX)) {
      const voice = before.get(id)?.voice ?? speaker.hum(synthesise, heard);
      voice?.adjust(heard);
      running.set(id, { machine, voice });
    }
    for (const [id, { voice }] of before) if (!running.has(id)) voice?.stop();
  };
}
