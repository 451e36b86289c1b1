import type { JsonObject } from '../platform/json.ts';
import { type RunFolder, readRunFolder } from '../records/run-folder.ts';
import { unwrapResponse } from '../records/run-result.ts';
import type { Entry } from './entry.ts';
import { type ModelData, readModelData } from './model-data.ts';
import { recordOf } from './settle.ts';

export type Recorded = Pick<ModelData, 'script' | 'response' | 'error'> & { request?: JsonObject; record?: RunFolder };

/**
 * What was sent and what came back, from our own copy while it is kept and otherwise from the host's record. It is not
 * redacted, so it is for running again and not for showing.
 */
export const recordedOf = (entry: Entry): Recorded => {
  const data = readModelData(entry);
  const record = entry.runFolder ? readRunFolder(entry.runFolder) : data.response ? undefined : recordOf(entry);
  const recorded = record?.response && entry.wrapped ? unwrapResponse(record.response) : record?.response;
  return {
    script: data.script ?? record?.script,
    request: data.params ?? record?.request,
    response: data.response ?? recorded,
    error: data.error?.error === entry.failure ? data.error : undefined,
    record,
  };
};
