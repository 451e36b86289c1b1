import table from './revit-names.json' with { type: 'json' };

/**
 * Every type of the Revit 2025 API, named without `Autodesk.Revit.`. A value is `<kind> <base or -> <member>...`,
 * where a member is `Name`, `Name=<enum value>` or `Name/<parameter count>...`. Made by scripts/revit-names.ts.
 */
export const revitNames: Record<string, string> = table;
