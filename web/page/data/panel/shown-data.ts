import type { LoadAsset } from "../../../assets.ts";
import { type BundledId, bundledData, isBundled } from "../../../data/bundled.ts";
import { type PackedDataset, pack } from "../../../data/packed.ts";
import { excludeKey, ownData as ownId } from "../../../engine/types.ts";
import {
  datasetOf,
  excludedIn,
  type OpenLab,
  type RoleUse,
  rolesOf,
  toggled,
} from "../lab-data.ts";
import type { OwnData } from "../own-data.ts";

/** Which data the panel shows, the lab's or the student's, and what has been chosen about it. */
export class ShownData {
  /** Whether to show the student's data even though the lab works on other data. */
  preferOwn = false;
  #openLab: OpenLab | undefined;
  #roles: RoleUse[] = [];
  readonly #ownData: OwnData;
  readonly #loadAsset: LoadAsset;
  readonly #arrived: (failure?: Error) => void;
  readonly #bundled = new Map<BundledId, PackedDataset | undefined>();

  constructor(ownData: OwnData, loadAsset: LoadAsset, arrived: (failure?: Error) => void) {
    this.#ownData = ownData;
    this.#loadAsset = loadAsset;
    this.#arrived = arrived;
  }

  follow(openLab: OpenLab | undefined): void {
    this.#openLab = openLab;
    // A lab that is preparing has not yet said what it picks, and its last word stands.
    const preparing = openLab?.snapshot.preparing !== undefined;
    const before = this.#roles;
    this.#roles = (openLab ? rolesOf(openLab) : []).map((use, at) =>
      preparing && use.automatic && before[at]?.automatic ? before[at] : use,
    );
  }

  get openLab(): OpenLab | undefined {
    return this.#openLab;
  }

  /** The bundled data that the open lab uses, if it does. */
  get bundledId(): BundledId | undefined {
    const id = this.#openLab && datasetOf(this.#openLab.snapshot);
    return id !== undefined && isBundled(id) ? id : undefined;
  }

  get id(): BundledId | typeof ownId | undefined {
    const own = this.#ownData.dataset && ownId;
    return this.preferOwn ? (own ?? this.bundledId) : (this.bundledId ?? own);
  }

  /** The lab, if it works on the data shown. */
  get user(): OpenLab | undefined {
    const { id, openLab } = this;
    return id && openLab && datasetOf(openLab.snapshot) === id ? openLab : undefined;
  }

  /** Undefined also while bundled data is being fetched. */
  get dataset(): PackedDataset | undefined {
    const { id } = this;
    if (id === undefined || id === ownId) return this.#ownData.dataset;
    if (!this.#bundled.has(id)) this.#fetch(id).then(() => this.#arrived(), this.#arrived);
    return this.#bundled.get(id);
  }

  get credit(): string {
    const { id } = this;
    return id === undefined || id === ownId ? "" : bundledData[id].credit;
  }

  get roles(): RoleUse[] {
    return this.user ? this.#roles : [];
  }

  /** Counted from 1. Undefined if the lab cannot leave rows out. */
  get excluded(): number[] | undefined {
    return this.user ? excludedIn(this.user) : this.#ownData.choices.excluded;
  }

  set excluded(rows: number[]) {
    if (this.user) this.user.change({ [excludeKey]: rows });
    else this.#ownData.choices.excluded = rows;
  }

  toggleRow(row: number): void {
    this.excluded = toggled(this.excluded ?? [], row);
  }

  async #fetch(id: BundledId): Promise<void> {
    this.#bundled.set(id, undefined);
    const { loadBundled } = await import("../../../import/load-bundled.ts");
    this.#bundled.set(id, pack(await loadBundled(id, this.#loadAsset)));
  }
}
