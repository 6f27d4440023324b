import type { Input, View } from '@portalspace/client';
import { USUAL_VIEW } from '@portalspace/protocol';
import { headingOf, type Position } from '@portalspace/space';
import { AT_REST, type Intent } from '../input/intent.ts';
import type { Viewpoint } from '../viewpoint.ts';
import { createFollowCamera, createOrbitCamera, headOf } from './boom.ts';
import { aimBetween, type Camera, type CameraMode, metersBetween, type Scene, type Shot } from './camera.ts';
import { createFlyCamera, createPace, type GroundAt, type Pace } from './fly.ts';
import { createImposedCamera } from './imposed.ts';
import { openHeading } from './outlook.ts';

const TURN_DEGREES_PER_SECOND = 120;
/** A shorter teleport is a nudge, and leaves the camera to the player. */
const LEAP_METERS = 3;

/** The camera in use, and the ways from one to another. */
export interface Rig {
  readonly camera: Camera;
  /** As of the last update. */
  readonly shot: Shot;
  /** The fly camera's. */
  readonly pace: Pace;
  /** Takes up the camera that plugins impose, and leaves one that they have turned off. Each update does so too. */
  obey(): void;
  /** Enters the fly camera there. */
  flyTo(viewpoint: Viewpoint): void;
  update(intent: Intent, seconds: number): Shot;
  /** Enters that camera, or leaves it if it is in use. */
  toggle(mode: Exclude<CameraMode, 'follow'>): void;
  /** The avatar faces the way that the keys point, as seen from the camera. It stands still while the camera flies. */
  steer(intent: Intent): Input;
  /** After a teleport the follow camera looks along `heading`, or past what turns out to be right in front. */
  arrive(heading: number): void;
}

export function createRig(scene: Scene, viewpoint: Viewpoint | undefined, spawn: Position, groundAt?: GroundAt): Rig {
  const pace = createPace(scene.world);
  const flyFrom = ({ eye, target, cell }: Viewpoint): Camera =>
    createFlyCamera({ ...eye, cell }, aimBetween(eye, target), pace, groundAt);
  let camera = viewpoint ? flyFrom(viewpoint) : createFollowCamera(scene.me?.position ?? spawn, scene.me?.heading ?? 0);
  // The scene has yet to hear where the camera is, so its word that the place has loaded does not count.
  let shot = camera.update({ me: scene.me, world: scene.world, space: scene.space, spaceReady: false }, AT_REST, 0);
  /** Kept while another camera is in use, with its zoom and pitch. */
  let follow = camera.mode === 'follow' ? camera : undefined;

  let stood = scene.me && { ...scene.me.position };
  /** The avatar has been teleported, to a place that has yet to load. */
  let hasJustArrived = false;

  let view: View = USUAL_VIEW;
  let turned = scene.me?.turned ?? 0;

  /** The camera goes round with a platform that turns the avatar. */
  function turnWithAvatar(): void {
    const before = turned;
    turned = scene.me?.turned ?? before;
    if (turned !== before) follow?.look(turned - before, 0);
  }

  function createOwn(heading: number): Camera {
    const pivot = scene.me?.position ?? headOf(scene, spawn)!;
    return view.camera ? createImposedCamera(scene, view.camera, pivot, heading) : createFollowCamera(pivot, heading);
  }

  function obey(): void {
    const [before, wasOwn] = [view, camera === follow];
    view = scene.ui?.view ?? USUAL_VIEW;
    if (view === before) return;
    if (JSON.stringify(view.camera) !== JSON.stringify(before.camera))
      follow = createOwn((follow?.isAloof === true ? undefined : follow?.aim.heading) ?? scene.me?.heading ?? 0);
    if (wasOwn || !view.fly) camera = follow ??= createOwn(scene.me?.heading ?? 0);
  }

  const enter = (mode: 'orbit' | 'fly'): Camera =>
    mode === 'fly' ? createFlyCamera(shot.eye, shot.aim, pace, groundAt) : createOrbitCamera(scene, shot);

  function leave(): Camera {
    const { me } = scene;
    if (!me) return enter(camera.mode === 'fly' ? 'orbit' : 'fly');
    follow ??= createOwn(me.heading);
    if (camera.mode === 'orbit') follow.look(camera.aim.heading - follow.aim.heading, 0);
    return follow;
  }

  function lookPastObstacles(): void {
    const head = hasJustArrived && scene.spaceReady && headOf(scene);
    if (!head || !follow) return;
    hasJustArrived = false;
    follow.look(openHeading(scene, head, follow.aim.heading) - follow.aim.heading, 0);
  }

  return {
    get camera() {
      return camera;
    },
    get shot() {
      return shot;
    },
    pace,
    obey,
    flyTo(next) {
      obey();
      if (!view.fly) return;
      camera = flyFrom(next);
      shot = camera.update({ me: scene.me, world: scene.world, space: scene.space, spaceReady: false }, AT_REST, 0);
    },
    arrive(heading) {
      if (!scene.me || !stood || metersBetween(stood, scene.me.position) < LEAP_METERS) return;
      follow?.look(heading - follow.aim.heading, 0);
      hasJustArrived = follow !== undefined && !view.camera;
    },
    update(intent, seconds) {
      obey();
      stood = scene.me && { ...scene.me.position };
      lookPastObstacles();
      turnWithAvatar();
      if (intent.turn) camera.look(intent.turn * TURN_DEGREES_PER_SECOND * seconds, 0);
      shot = camera.update(scene, intent, seconds);
      return shot;
    },
    toggle(mode) {
      obey();
      if (!view.fly) return;
      camera = camera.mode === mode ? leave() : enter(mode);
      shot = camera.update(scene, AT_REST, 0);
    },
    steer({ forward, strafe, rise, fast }) {
      if (camera.mode === 'fly') return {};
      const vertical = { jump: rise > 0, ...(rise < 0 && { dive: true }) };
      if (camera.leadsAvatar) return { forward, strafe, heading: camera.aim.heading, run: fast, ...vertical };
      if (!forward && !strafe) return vertical;
      const heading = (camera.aim.heading + headingOf(strafe, forward)) % 360;
      return { forward: Math.min(1, Math.hypot(forward, strafe)), heading, run: fast, ...vertical };
    },
  };
}
