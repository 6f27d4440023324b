// Turns keys, the pointer, fingers and gamepads into camera movement, the avatar's input and commands.
import type { Input, Session } from '@portalspace/client';
import type { Shot } from './cameras/camera.ts';
import type { Rig } from './cameras/rig.ts';
import { createCommands } from './commands.ts';
import type { Page } from './hud/state.ts';
import { type Control, controlOfAction } from './input/bindings.ts';
import { buttonsOfActions, type Gamepads } from './input/gamepad.ts';
import { AT_REST, combineIntents, type Device, type Intent } from './input/intent.ts';
import { watchKeyboard } from './input/keyboard.ts';
import { isTextField, openMenu } from './input/menus.ts';
import { watchPointer } from './input/pointer.ts';

/** A longer gap is a stall, and the camera should not leap across it. */
const STEP_SECONDS_MAX = 1;

export interface Controls {
  /** Brings the camera and the avatar's input up to now. */
  advance(): Shot;
  press(control: Control): void;
  /** What the stick and the buttons on the screen hold. */
  touch(change: Partial<Intent>): void;
}

interface Parts {
  canvas: HTMLCanvasElement;
  page: Page;
  session: Session;
  rig: Rig;
  gamepads: Gamepads;
  /** Opens or closes the overlay. */
  toggleReadings(): void;
  toggleBuilding(): void;
  toggleInspecting(): void;
}

export function createControls({ canvas, gamepads, ...parts }: Parts, signal: AbortSignal): Controls {
  const { page, session, rig } = parts;
  const held: Record<Device, Intent> = { keyboard: AT_REST, touch: AT_REST, gamepad: AT_REST };
  let intent: Intent = AT_REST;
  let advancedMs = performance.now();

  // Each event steers at once, as the next frame may be 300 ms away.
  const steer = (): void => session.setInput(inputOf());
  const isDriving = (): boolean => session.me?.ride?.seat === 0 && rig.camera.mode !== 'fly';

  /** A driver's keys are the vehicle's own, wherever the camera looks. A stick reaches full throttle on its diagonals too. */
  function inputOf(): Input {
    if (!isDriving()) return rig.steer(intent);
    const { forward, strafe, turn, rise, lift } = intent;
    const throttle = forward && (forward * Math.hypot(forward, strafe)) / Math.max(Math.abs(forward), Math.abs(strafe));
    return { forward: throttle, strafe: strafe + turn, jump: rise > 0, lift };
  }

  function advance(): Shot {
    const nowMs = performance.now();
    const shot = rig.update(isDriving() ? AT_REST : intent, Math.min(STEP_SECONDS_MAX, (nowMs - advancedMs) / 1000));
    advancedMs = nowMs;
    if (!shot.isPassing) session.setViewpoint(shot.eye);
    steer();
    const swimming = session.me?.gait === 'swim' || session.me?.gait === 'tread';
    if (swimming !== (page.state.hud?.swimming ?? false)) page.setHud({ swimming });
    return shot;
  }

  function hold(device: Device, next: Intent): void {
    advance();
    held[device] = next;
    intent = combineIntents(Object.values(held));
    steer();
    if ((next.forward || next.strafe) && !page.state.hud?.hasMoved) page.setHud({ hasMoved: true });
  }

  function onLook(right: number, up: number): void {
    const { lookSpeed = 1, invertLook } = page.state.hud?.settings ?? {};
    rig.camera.look(right * lookSpeed, up * (invertLook ? -lookSpeed : lookSpeed));
    steer();
  }

  function zoom(notches: number): void {
    rig.camera.zoom(notches);
    if (rig.camera.mode === 'fly') page.setHud({ flySpeed: rig.pace.metersPerSecond });
  }

  function onClick(button: number): void {
    // The click chooses an entity.
    if (button === 0 && page.state.hud?.inspecting) return;
    if (button === 0 && rig.camera.mode !== 'orbit' && !openMenu() && pointer.canLock) return pointer.lock();
    keyboard.press(`Mouse${button}`);
    keyboard.release(`Mouse${button}`);
  }

  function noteDevice(device: Device): void {
    if (page.state.hud && page.state.hud.device !== device) page.setHud({ device });
  }

  const pointer = watchPointer(
    canvas,
    {
      onLook,
      onZoom: zoom,
      onClick,
      onButton: (button, down) => keyboard[down ? 'press' : 'release'](`Mouse${button}`),
      onEscape: () => press('escape'),
    },
    signal,
  );
  const face = (heading: number): void => session.setInput({ heading, ...inputOf() });
  const press = createCommands({ ...parts, pointer, advance, face, zoom });
  const keyboard = watchKeyboard(
    { bindings: () => page.state.hud?.bindings ?? [], onIntent: (next) => hold('keyboard', next), onPress: press },
    signal,
  );
  gamepads.handOver(
    {
      isDriving,
      onActive: () => noteDevice('gamepad'),
      onIntent: (next) => hold('gamepad', next),
      onLook,
      onCommand: press,
      onAction(button) {
        const { actions } = session.ui;
        const action = actions[buttonsOfActions(actions.length, isDriving()).indexOf(button)];
        if (action) press(controlOfAction(action));
      },
    },
    signal,
  );
  addEventListener('pointerdown', (event) => noteDevice(event.pointerType === 'mouse' ? 'keyboard' : 'touch'), {
    signal,
  });
  // A phone's own keyboard types into fields.
  addEventListener('keydown', ({ target }) => isTextField(target) || noteDevice('keyboard'), { signal });
  return { advance, press, touch: (change) => hold('touch', { ...held.touch, ...change }) };
}
