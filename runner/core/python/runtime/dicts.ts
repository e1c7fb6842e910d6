import { original } from '../bridge/sharing';
import { isRecord } from './values';

export type Dict = Map<unknown, unknown> | Record<string, unknown>;

export const isDict = (value: unknown): value is Dict => value instanceof Map || isRecord(value);

export function entriesOf(dict: Dict): [unknown, unknown][] {
  return dict instanceof Map ? [...original(dict)] : Object.entries(dict);
}
