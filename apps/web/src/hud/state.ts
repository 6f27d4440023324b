// Everything that the page shows over the world, as data.
import type { ChatChannel, ChatLine, Completions, LinkStats, Ui } from '@portalspace/client';
import type { Position } from '@portalspace/space';
import type { JSX } from 'preact';
import type { CameraMode } from '../cameras/camera.ts';
import type { Identity } from '../identity.ts';
import type { Binding, Control } from '../input/bindings.ts';
import type { Device, Intent } from '../input/intent.ts';
import type { Settings } from '../settings.ts';
import type { Viewpoint } from '../viewpoint.ts';

/** Asks for the fields that are present, offering their values. */
export interface Welcome extends Identity {
  kind: 'welcome';
  problem?: { field: keyof Identity; message: string };
  /** The browser's token for `name` has ended, so they are asked to sign in. */
  isSignedOut?: boolean;
  submit(answers: Identity): void;
}
import type { Gauges } from '../vehicles/gauges.ts';

export interface Loading {
  kind: 'loading';
  /** 0 to 1. */
  progress: number;
  worldName?: string;
  /** Fading away over the finished world. */
  leaving?: boolean;
}

export interface Notice {
  title: string;
  message: string;
  action?: { label: string; run(): void };
}

export interface Readings extends LinkStats {
  drawCalls: number;
  triangles: number;
  quality: string;
  entities: number;
  avatar: Position | undefined;
  eye: Position;
}

export type Sheet = 'help' | 'settings' | 'map' | 'character';

export type Maps = Record<'minimap' | 'worldMap', (hud: HudState) => JSX.Element>;

export interface HudActions {
  press(control: Control): void;
  /** What the stick and the buttons on the screen hold. */
  touch(change: Partial<Intent>): void;
  /** For a panel or a dialog. Without a choice, closes it. */
  answer(id: string, choice?: string): void;
  complete(text: string): Promise<Completions>;
  /** Sends the texts of a panel's fields. */
  submit(id: string, values: Record<string, string>): void;
  /** Resolves with an address that an `img` can have, for one of a plugin's pictures. */
  fetchPicture(url: string): Promise<string>;
  /** Without a name, lines go to everyone. */
  chooseChannel(name: string | undefined): void;
  /** Closes the chat field, and says the text unless it is empty. */
  finishTyping(text: string): void;
  changeSettings(change: Partial<Settings>): void;
  /** In a window beside this one. */
  openAnotherPlayer(): void;
  linkToViewpoint(): string;
  /** Runs a command that moves the avatar, and takes the camera back to it. */
  travel(command: string): void;
  flyTo(viewpoint: Viewpoint): void;
  setFlySpeed(metersPerSecond: number): void;
}

export interface HudState {
  actions: HudActions;
  worldName: string;
  /** A spectator has none. */
  playerName: string | undefined;
  camera: CameraMode;
  /** Metres a second. */
  flySpeed: number;
  flySpeedMax: number;
  /** Absent until the world is on the screen. */
  maps?: Maps;
  /** The character screen, once the server has sent the wardrobe. */
  character?: () => JSX.Element;
  /** The one that was used last. */
  device: Device;
  /** Of the window. A phone is small, either way up. */
  size: 'small' | 'medium' | 'large';
  settings: Settings;
  bindings: readonly Binding[];
  ui: Ui;
  /** What using would do now. */
  prompt?: string;
  /** While the player drives. */
  gauges?: Gauges;
  /** Each line's `channel` is the label that it had then. */
  chat: readonly (ChatLine & { key: number })[];
  /** Where typed lines go. One that the player has left stays chosen, so that no line goes to everyone by surprise. */
  channel?: ChatChannel;
  /** While the chat field is open: the text that it opened with. */
  typing?: string;
  sheet?: Sheet;
  /** While the overlay is open. */
  readings?: Readings;
  hasMoved?: boolean;
  swimming?: boolean;
  mayBuild?: boolean;
  mayInspect?: boolean;
  /** The inspector is open. It opens again in the next world. */
  inspecting?: boolean;
  /** Build mode is on. */
  building?: boolean;
}

export interface PageState {
  /** Covers the world. */
  screen?: Welcome | Loading | (Notice & { kind: 'notice' });
  hud?: HudState;
  reconnecting?: boolean;
  /** Shown over the world until it is taken back. */
  warning?: string;
  /** The last picture stays, dimmed, while another place loads. */
  veiled?: boolean;
  /** Shows the world alone, unless there is something that the player must answer or know. */
  bare?: boolean;
}

/** A change is in the DOM by the time that the call returns. */
export interface Page {
  readonly state: Readonly<PageState>;
  set(change: Partial<PageState>): void;
  setHud(change: Partial<HudState>): void;
  showNotice(notice: Notice): void;
}

export const mayDress = ({ playerName, ui }: HudState): boolean => playerName !== undefined && ui.mayDress !== false;

/** Adds a line to the chat that only this player sees. */
export function tellLocally(page: Page, text: string): void {
  page.setHud({ chat: [...(page.state.hud?.chat ?? []), { from: '', text, key: -performance.now() }] });
}

/** The value of `<html data-state>`. */
export function summarize({ screen, reconnecting, veiled }: PageState): 'loading' | 'ready' | 'reconnecting' | 'error' {
  if (screen?.kind === 'notice' || (screen?.kind === 'welcome' && screen.problem)) return 'error';
  if (reconnecting) return 'reconnecting';
  return screen || veiled ? 'loading' : 'ready';
}
