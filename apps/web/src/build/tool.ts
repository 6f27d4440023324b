// What a tool of build mode is given, and what it gives. The tools are listed in `tools.ts`.
import type { JSX } from 'preact';
import type { BuildParts } from './gate.ts';
import type { Link } from './link.ts';
import type { Desk, Pixel } from './state.ts';
import type { Surfaces } from './surfaces.ts';

export interface ToolParts extends BuildParts {
  /** `desk.set({})` draws the panel again. */
  desk: Desk;
  link: Link;
  surfaces: Surfaces;
}

/** What goes on while the button is down. A press that has not `moved` is a click. */
export interface Gesture {
  follow?(pointer: Pixel, moved: boolean): void;
  finish?(moved: boolean): void;
}

/** Returning false leaves the key to the page. */
export type Shortcut = (shift: boolean) => unknown;

/** It lasts as long as build mode does, and its members are used while it is the chosen tool. */
export interface BuildTool {
  label: string;
  /** Strokes on a square of 24. */
  icon: string;
  Panel(): JSX.Element;
  /** SVG over the world, drawn on each frame. */
  Overlay?(): JSX.Element | null;
  hints?(): [keys: string, effect: string][];
  /** On each frame. The pointer is absent while it is over a panel. */
  update?(pointer: Pixel | undefined): void;
  /** The main button has gone down in the world. Without a gesture, a drag turns the camera and a click is `click`. */
  press?(pointer: Pixel): Gesture | undefined;
  click?(pointer: Pixel, shift: boolean): void;
  /** By `KeyboardEvent.code`. They come before build mode's own. */
  keys?: Record<string, Shortcut>;
}

/** Nothing in a world where the tool is of no use. */
export type ToolMaker = (parts: ToolParts, signal: AbortSignal) => BuildTool | undefined;
