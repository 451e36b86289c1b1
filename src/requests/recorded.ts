import { isFramed, unframe } from '../frame/unframe.ts';
import { unpackResponse } from '../frame/unpack.ts';
import type { JsonObject } from '../platform/json.ts';
import { type RunFolder, readRunFolder } from '../records/run-folder.ts';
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
  const isPacked = entry.framed || entry.wrapped || isFramed(record?.script);
  const own = record?.script === undefined ? undefined : unframe(record.script, record.request?.inputs);
  return {
    script: data.script ?? own?.script,
    request: data.params ?? (record?.request && own ? { ...record.request, inputs: own.inputs } : record?.request),
    response:
      data.response ??
      (record?.response && isPacked ? unpackResponse(record.response, entry.wrapped) : record?.response),
    error: data.error?.error === entry.failure ? data.error : undefined,
    record,
  };
};
