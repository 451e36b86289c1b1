// Paths as people copy and type them on Windows.

/** Explorer's Properties window wraps a copied path in marks of text direction, which nobody can see. */
export const withoutDirectionMarks = (text: string): string => text.replace(/[\u202A-\u202E\uFEFF]/g, '');

/** The cause and the way out, for an address such as `RSN://…` or `Autodesk Docs://…`. Undefined for a path. */
export const explainAddress = (given: string): string | undefined => {
  const scheme = given.match(/^([a-z][a-z\d ]+):[\\/]{2}/i)?.[1]?.toLowerCase();
  if (!scheme) return undefined;
  if (scheme === 'file') return `${given} is a URL. Give the file's path.`;
  const kind = scheme === 'rsn' ? 'a Revit Server model' : 'a cloud model';
  return `${given} is ${kind}, and opening those is not supported. Open it in Revit and run the script on it there, or save a detached copy and name that file.`;
};
