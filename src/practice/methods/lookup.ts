import { type ApiType, readApiDocs } from '../../knowledge/revit-api/docs.ts';
import { lookUp } from '../../knowledge/revit-api/lookup.ts';
import type { JsonObject } from '../../platform/json.ts';
import { enums } from '../api/enums.ts';

/** The signatures of each simulated member, by type. `new` is the constructor. */
export type Face = Record<string, Record<string, string[]>>;

/** Signatures are the face's. What else Revit has is known only from its own documentation. */
export const lookUpSimulated = (faceJson: string, year: string | undefined, query: string): JsonObject => {
  const simulated = new Map<string, ApiType>();
  for (const [type, members] of Object.entries<Face[string]>(JSON.parse(faceJson))) {
    simulated.set(type, { members: new Map(Object.entries(members)), isEnum: false });
  }
  for (const [type, { values }] of Object.entries(enums)) {
    simulated.set(type, { members: new Map(Object.keys(values).map((name) => [name, [name]])), isEnum: true });
  }
  return lookUp({ simulated, docs: readApiDocs(year) }, query);
};
