// What the API needs of whatever holds plugins' files. It reads none itself.
import type { CompiledInk, InkSource } from '@portalspace/sdk';
import type { ModelFacts } from '@portalspace/space';

export type { ModelFacts };

/** One revision of a model. Clients can fetch it until it is closed. */
export interface ModelFile {
  revision: string;
  /** Never rejects. With a `failure`, the model is a placeholder. */
  compiled: Promise<{ model: ModelFacts; wasCached: boolean; failure?: string }>;
  close(): void;
}

/** A plugin's folder. Paths are relative to it, and one that leaves it throws. */
export interface Folder {
  read(path: string): Uint8Array;
  list(path: string): string[];
  /** Calls back, between ticks, when a file or one directly in a folder changes. Returns a function that stops it. */
  watch(path: string, onChange: () => void): () => void;
  /** Relative to the page. It changes when the file does. Throws unless that is a sound. */
  soundUrl(path: string): string;
  /** The same for a picture. */
  pictureUrl(path: string): string;
  /** Calls back, between ticks, when the model or a file that it refers to has been saved. */
  openModel(path: string, onChange: () => void): ModelFile;
  /** Its models' paths, under keys that are the same in every folder that holds the file. */
  listModels(): Promise<Map<string, string>>;
}

export interface PluginFiles {
  open(folder: string): Folder;
  /** The folder of the models that builders have added, if there can be any. */
  readonly uploads?: string;
  /** Why no model can have this path, if its name says so. */
  refusalOfModel(path: string): string | undefined;
  compileInk(source: InkSource): Promise<CompiledInk>;
}

/** What has a folder: a plugin, or the uploads. */
export interface Holder {
  name: string;
  candidate: { folder?: string };
}

export function folderOf(files: PluginFiles, { name, candidate: { folder } }: Holder): Folder {
  if (folder === undefined) throw new Error(`Plugin ${name} has no folder.`);
  return files.open(folder);
}
