import type { BuildCatalogue } from '@portalspace/protocol';
import { datModelName } from '@portalspace/space';
import { type DatFolder, readWorldFile } from '@portalspace/dats/node';
import { labelModels } from '@portalspace/island';
import { createPause } from '../serve/pacing.ts';
import { catalogueOf, type SiteParts } from './site.ts';

type Models = Pick<BuildCatalogue, 'datModels' | 'datModelLabels' | 'pluginModels'>;

/** Setups, then GfxObjs. */
async function listIds({ files }: DatFolder): Promise<number[]> {
  const ids: number[] = [];
  for (const first of [0x02000000, 0x01000000])
    for await (const { id } of files.portal.entries(first, first + 0xffffff, () => {})) ids.push(id);
  return ids;
}

async function listDatModels({ opened: { dats } }: SiteParts['world']): Promise<Omit<Models, 'pluginModels'>> {
  if (!dats?.folder) return { datModels: [], datModelLabels: {} };
  const datModels = await listIds(dats.folder);
  const { generator } = await readWorldFile(dats.folder.path);
  const labels = generator ? await labelModels(dats.records, datModels, createPause()) : [];
  return { datModels, datModelLabels: Object.fromEntries(labels) };
}

/** The models that are files, or records in the dats. Fields that name a model go by the latest listing. */
export class ModelFiles {
  readonly #parts: SiteParts;
  #inDats: Omit<Models, 'pluginModels'> | undefined;
  /** The catalogue that has the latest listing. An instance takes its own with it when it closes. */
  #listedIn: WeakRef<object> | undefined;

  constructor(parts: SiteParts) {
    this.#parts = parts;
  }

  /** Looks in the plugins' folders afresh. */
  async list(): Promise<Models> {
    const catalogue = catalogueOf(this.#parts);
    const pluginModels = await catalogue.listPluginModels();
    const { datModels, datModelLabels } = (this.#inDats ??= await listDatModels(this.#parts.world));
    catalogue.choices.modelFiles = [
      ...pluginModels.map((name) => ({ name, label: name.replace(/^.*[/:]|\.\w+$/g, '') })),
      ...datModels.map((id) => ({ name: datModelName(id), label: datModelLabels[id] })),
    ];
    this.#listedIn = new WeakRef(catalogue);
    return { datModels, datModelLabels, pluginModels };
  }

  async listOnce(): Promise<void> {
    if (this.#listedIn?.deref() !== catalogueOf(this.#parts)) await this.list();
  }
}
