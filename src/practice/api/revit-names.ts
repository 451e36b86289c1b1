import table from './revit-names.json' with { type: 'json' };

/**
 * Every type of the Revit 2025 API, named without `Autodesk.Revit.`. A value is `<kind> <base or -> <member>...`,
 * where a member is `Name`, `Name!` if it can be set, `Name=<enum value>` or `Name/<parameter count>...`.
 * scripts/revit-names.ts makes it from Autodesk's API reference.
 */
export const revitNames: Record<string, string> = table;
