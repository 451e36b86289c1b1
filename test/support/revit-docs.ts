const entry = (name: string, body = '') => `<member name="${name.replace(':', ':Autodesk.Revit.')}">${body}</member>`;

/** Installs a few made-up entries in the format of Revit's API documentation, and gives the variables that find them. */
export const installRevitDocs = (sandbox, year = '2024') => {
  const entries = [
    '<member name="M:Native.helper(Thing*)"><summary>Not part of the API.</summary></member>',
    entry(
      'T:DB.Wall',
      '<summary>\r\n  A <see cref="T:Autodesk.Revit.DB.HostObject" /> that stands &amp; divides.\r\n</summary>',
    ),
    entry('P:DB.Wall.CrossSection', '<summary>How it leans.</summary>'),
    entry(
      'M:DB.Wall.Create(Autodesk.Revit.DB.Document,System.Collections.Generic.IList{Autodesk.Revit.DB.Curve},System.Boolean)',
      '<param name="document">a</param><param name="profile">b</param><param name="structural">c</param>',
    ),
    entry('T:DB.Element'),
    entry('M:DB.Element.GetEntitySchemaGuids'),
    entry('T:DB.Toposolid'),
    entry('M:DB.Toposolid.#ctor(System.Double@)'),
    entry('F:DB.BuiltInParameter.WALL_CROSS_SECTION', '<summary> "Cross-Section" </summary>'),
  ];
  const xml = `\uFEFF<?xml version="1.0"?>\r\n<doc><members>\r\n${entries.join('\r\n')}</members></doc>`;
  const file = sandbox.write(`Program Files/Autodesk/Revit ${year}/RevitAPI.xml`, xml);
  return { ProgramFiles: file.replace(/.Autodesk.Revit \d+.RevitAPI\.xml$/, '') };
};
