export { listIn, memoryFiles, stepsOf } from './assets/memory-files.ts';
export type { Folder, ModelFile, PluginFiles } from './assets/plugin-files.ts';
export { ownerOf } from './context.ts';
export { foldCase } from './input/arguments.ts';
export { publicFaceOf } from './public-faces.ts';
export type { Engine, UploadedAvatar } from './engine.ts';
export type { PlayerMessage } from './input/messages.ts';
export type { GamePort, GameRecords, Letter } from './worlds/game-port.ts';
export { WorldPlugins } from './plugins.ts';
