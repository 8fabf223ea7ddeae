import { table, type Table } from './table.js';

/** For each device, a table by control. */
export class DeviceTables<T> {
  readonly all = table<Table<T>>();
  /** A pad's events come together, so this cache saves most of them a lookup. */
  private latestDevice: string | undefined = undefined;
  private latest = table<T>();

  of(device: string): Table<T> {
    if (device !== this.latestDevice) {
      this.latestDevice = device;
      this.latest = this.all[device] ??= table();
    }
    return this.latest;
  }
}
