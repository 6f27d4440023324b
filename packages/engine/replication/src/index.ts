// An edge loads this, so nothing here imports the simulation. recorder.ts and glimpse.ts are the parts that do.
export { SIGHT_METERS } from './interest.ts';
export { Replicator } from './replicator.ts';
export { type Eye, Scene } from './scene.ts';
export { applyDelta, encodeDelta, encodeKeyframe, sceneOfKeyframe } from './state-stream.ts';
export { type Relay, type View, Viewer, type ViewLink } from './viewer.ts';
