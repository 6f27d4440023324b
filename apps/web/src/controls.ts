// Turns keys and the pointer into camera movement, the avatar's input and the HUD's commands.
import type { Session } from '@portalspace/client';
import type { Shot } from './cameras/camera.ts';
import type { Rig } from './cameras/rig.ts';
import type { Page } from './hud/state.ts';
import { AT_REST, type Command, type Intent } from './input/intent.ts';
import { watchKeyboard } from './input/keyboard.ts';
import { watchPointer } from './input/pointer.ts';

/** A longer gap is a stall, and the camera should not leap across it. */
const STEP_SECONDS_MAX = 1;

export interface Controls {
  /** Brings the camera and the avatar's input up to now. */
  advance(): Shot;
  command(command: Command): void;
}

interface Parts {
  canvas: HTMLCanvasElement;
  page: Page;
  session: Session;
  rig: Rig;
  /** Opens or closes the overlay. */
  toggleReadings(): void;
}

export function createControls({ canvas, page, session, rig, toggleReadings }: Parts, signal: AbortSignal): Controls {
  let intent: Intent = AT_REST;
  let advancedMs = performance.now();

  // Each event steers at once, as the next frame may be 300 ms away.
  const steer = (): void => session.setInput(rig.steer(intent));

  function advance(): Shot {
    const nowMs = performance.now();
    const shot = rig.update(intent, Math.min(STEP_SECONDS_MAX, (nowMs - advancedMs) / 1000));
    advancedMs = nowMs;
    session.setViewpoint(shot.eye);
    steer();
    return shot;
  }

  function onIntent(next: Intent): void {
    advance();
    intent = next;
    steer();
    if ((next.forward || next.strafe) && !page.state.hud?.hasMoved) page.setHud({ hasMoved: true });
  }

  function onLook(right: number, up: number): void {
    rig.camera.look(right, up);
    steer();
  }

  function onClick(): void {
    if (rig.camera.mode !== 'orbit' && !page.state.hud?.helpOpen) pointer.lock();
  }

  function toggleCamera(mode: 'fly' | 'orbit'): void {
    advance();
    rig.toggle(mode);
    steer();
    if (rig.camera.mode === 'fly') pointer.lock();
    else pointer.unlock();
    page.setHud({ camera: rig.camera.mode });
  }

  /** Backs out of one thing, the latest first. */
  function escape(): void {
    if (page.state.hud?.typing !== undefined) page.setHud({ typing: undefined });
    else if (page.state.hud?.helpOpen) page.setHud({ helpOpen: false });
    else if (rig.camera.mode === 'fly' || (rig.camera.mode === 'orbit' && session.me)) toggleCamera(rig.camera.mode);
    pointer.unlock();
  }

  function startTyping(text: string): void {
    if (session.me) page.setHud({ typing: text });
  }

  const commands: Record<Command, () => void> = {
    fly: () => toggleCamera('fly'),
    orbit: () => toggleCamera('orbit'),
    chat: () => startTyping(''),
    slashCommand: () => startTyping('/'),
    help() {
      pointer.unlock();
      page.setHud({ helpOpen: !page.state.hud?.helpOpen });
    },
    stats: toggleReadings,
    escape,
  };
  const command = (name: Command): void => commands[name]();

  const onZoom = (notches: number): void => rig.camera.zoom(notches);
  const pointer = watchPointer(canvas, { onLook, onZoom, onClick, onEscape: escape }, signal);
  watchKeyboard({ onIntent, onCommand: command }, signal);
  return { advance, command };
}
