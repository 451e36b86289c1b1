import type { JsonObject } from '../../platform/json.ts';
import type { Application } from '../model/application.ts';
import { byElevation, elevationOf } from '../model/blank.ts';
import type { Document } from '../model/document.ts';
import { activeView, describeView } from '../model/views.ts';

const MAX_LISTED = 200;

export const documentReference = ({ key, title, data }: Document): { key: string; title: string; path: string } => ({
  key,
  title,
  path: data.path,
});

/** The part of `get_context` that is about documents. */
export const describeDocuments = (application: Application): JsonObject => {
  const document = application.find(undefined);
  const selection = document.selectedIds();
  return {
    open_documents: [...application.documents.values()].map((open) => ({
      ...documentReference(open),
      active: open === document,
      linked: false,
      background: open.activeViewId === undefined,
      modified: open.isModified,
    })),
    document: {
      ...documentReference(document),
      is_family: false,
      is_workshared: document.sharing !== undefined,
      is_read_only: false,
      is_modified: document.isModified,
    },
    active_view: describeView(activeView(document)),
    selection: { count: selection.length, ids: selection.slice(0, MAX_LISTED) },
    levels: byElevation(document.ofClass('Level'))
      .slice(0, MAX_LISTED)
      .map((level) => ({ id: level.id, name: level.name, elevation_ft: elevationOf(level) })),
  };
};
