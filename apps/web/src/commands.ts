// What a press does, whichever device it came from.
import type { Session, Ui } from '@portalspace/client';
import { pointAhead } from './cameras/camera.ts';
import type { Rig } from './cameras/rig.ts';
import { watchWardrobe } from './character/gate.ts';
import type { Page, Sheet } from './hud/state.ts';
import { type Control, controlOfAction } from './input/bindings.ts';
import type { Command } from './input/intent.ts';
import type { Pointer } from './input/pointer.ts';
import { isOffered } from './offered.ts';
import { dropFromAddress } from './page-options.ts';
import { choosePrompt } from './prompt.ts';

interface Parts {
  page: Page;
  session: Session;
  rig: Rig;
  pointer: Pointer;
  /** Brings the camera and the avatar's input up to now. */
  advance(): void;
  /** Turns the avatar, unless it is walking. */
  face(heading: number): void;
  zoom(notches: number): void;
  toggleReadings(): void;
  toggleBuilding(): void;
  toggleInspecting(): void;
}

/** The ids of the panels and the dialog, the uppermost last. */
const windowsOf = ({ items }: Ui): string[] =>
  ['panel', 'dialog'].flatMap((kind) => items.flatMap(({ type, id }) => (type === kind ? id : [])));

/** A window that opens needs the mouse, and gives it back when the last has closed. */
function lendPointerToWindows(session: Session, pointer: Pointer): void {
  let open = windowsOf(session.ui);
  let lent = false;
  session.on('ui', (ui) => {
    const before = open;
    open = windowsOf(ui);
    if (open.some((id) => !before.includes(id))) {
      lent ||= pointer.isLocked;
      pointer.unlock();
    } else if (open.length === 0 && lent) {
      lent = false;
      pointer.lock();
    }
  });
}

export function createCommands(parts: Parts): (control: Control) => void {
  const { page, session, rig, pointer, advance, face, zoom, toggleReadings } = parts;
  lendPointerToWindows(session, pointer);
  watchWardrobe(page, session, () => pointer.unlock());

  function toggleCamera(mode: 'fly' | 'orbit'): void {
    advance();
    rig.toggle(mode);
    // A player who has left a link's viewpoint is not put back there. For a spectator, it is what makes them one.
    if (session.me) dropFromAddress(['eye', 'target', 'cell']);
    advance();
    if (rig.camera.mode === 'fly' && !page.state.hud?.building && !page.state.hud?.inspecting) pointer.lock();
    else pointer.unlock();
    page.setHud({ camera: rig.camera.mode });
  }

  function build(): void {
    parts.toggleBuilding();
    if (page.state.hud?.building) pointer.unlock();
  }

  function inspect(): void {
    parts.toggleInspecting();
    if (page.state.hud?.mayInspect) pointer.unlock();
  }

  function toggleSheet(sheet: Sheet): void {
    pointer.unlock();
    page.setHud({ sheet: page.state.hud?.sheet === sheet ? undefined : sheet });
  }

  /** Backs out of one thing, the uppermost first. */
  function escape(): void {
    const window = windowsOf(session.ui).at(-1);
    if (page.state.hud?.typing !== undefined) page.setHud({ typing: undefined });
    else if (page.state.hud?.sheet) page.setHud({ sheet: undefined });
    else if (window !== undefined) session.answer(window);
    else if (rig.camera.mode === 'fly' || (rig.camera.mode === 'orbit' && session.me)) toggleCamera(rig.camera.mode);
    pointer.unlock();
  }

  function startTyping(text: string): void {
    if (session.me) page.setHud({ typing: text });
  }

  function use(): void {
    const prompt = choosePrompt(session, rig.camera);
    if (prompt) session.use(prompt.entityId);
  }

  function act(id: string): void {
    const { mode, isAloof } = rig.camera;
    if (mode === 'fly') return;
    const aim = isAloof && session.me ? { heading: session.me.heading, pitch: 0 } : rig.camera.aim;
    face(aim.heading);
    session.act(id, pointAhead({ x: 0, y: 0, z: 0 }, aim, 1));
  }

  const commands: Partial<Record<Control, () => void>> = {
    use,
    build,
    inspect,
    fly: () => toggleCamera('fly'),
    orbit: () => toggleCamera('orbit'),
    faster: () => zoom(-2),
    slower: () => zoom(2),
    map: () => toggleSheet('map'),
    character: () => (page.state.hud?.sheet === 'character' ? toggleSheet('character') : session.dress()),
    chat: () => startTyping(''),
    slashCommand: () => startTyping('/'),
    help: () => toggleSheet('help'),
    settings: () => toggleSheet('settings'),
    stats: toggleReadings,
    escape,
  } satisfies Record<Command, () => void>;

  return (control) => {
    const action = session.ui.actions.find((offered) => controlOfAction(offered) === control);
    if (action) act(action.id);
    else if (isOffered(session.ui.view, control)) commands[control]?.();
  };
}
