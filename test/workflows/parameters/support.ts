/** Sets cells of a sheet that was read, each found by its element's id and its header's start. */
export const edit = (sheet, id, changes) => {
  const headers = sheet.rows.find((row) => row.includes('Id'));
  const row = sheet.rows.find((cells) => String(cells[headers.indexOf('Id')]) === String(id));
  for (const [name, value] of Object.entries(changes))
    row[headers.findIndex((header) => header?.startsWith(name))] = value;
  return row;
};

export const briefly = (problems) => problems.map(({ column, row, type }) => `${column}${row} ${type}`).sort();
