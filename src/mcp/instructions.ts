import type { Toolset } from './toolsets.ts';

export const instructions = (_toolsets: Toolset[]): string =>
  'Reads and changes live Revit models by running Python in them. Call get_context first.';
