// What the scripted agent sends. The answers are whatever the practice host makes of it.

export type Step = { says: string; tool: string; input: Record<string, string | boolean> };

const UNMARKED_DOORS = `def mark_of(element):
    return element.get_Parameter(DB.BuiltInParameter.ALL_MODEL_MARK)

doors = (DB.FilteredElementCollector(doc)
         .OfCategory(DB.BuiltInCategory.OST_Doors)
         .WhereElementIsNotElementType())
unmarked = [door for door in doors
            if doc.GetElement(door.LevelId).Name == "Level 2"
            and not mark_of(door).AsString()]
`;

const COUNT = `${UNMARKED_DOORS}
result = {"count": len(unmarked),
          "doors": [{"id": door.Id, "type": door.Name} for door in unmarked]}
`;

const NUMBER = `${UNMARKED_DOORS}
with DB.Transaction(doc, "Number the doors") as transaction:
    transaction.Start()
    for number, door in enumerate(unmarked, 251):
        mark_of(door).Set("D%d" % number)
    unmarked[0].Symbol.LookupParameter("Fire Rating").Set("EI 60")
    unmarked[0].Symbol.LookupParameter("Type Mark").Set("FD1")
    transaction.Commit()
result = [mark_of(door).AsString() for door in unmarked]
`;

const DIALOG = `UI.TaskDialog.Show("Door check", "Two doors have no Mark. Go on?")
result = "The script went on, with nobody there to click."
`;

const SAVE = `try:
    doc.Save()
except Exception as error:
    print("Not saved: %s" % error)
`;

const MISTAKE = `walls = DB.FilteredElementCollector(doc).OfClass(DB.Wall)
ratings = {}
for wall in walls:
    rating = wall.LookupParameter("FireRating")
    ratings[wall.Name] = rating.AsString()
result = ratings
`;

export const STORY: Step[] = [
  { says: 'A scripted agent connects over MCP, and asks which model is open.', tool: 'get_context', input: {} },
  {
    says: 'How many doors on Level 2 have no Mark? A script that reads can never change the model.',
    tool: 'run_query',
    input: { title: 'Count unmarked doors', script: COUNT },
  },
  {
    says: 'A script opens a dialog. It is dismissed, so nothing hangs.',
    tool: 'run_query',
    input: { title: 'Ask before going on', script: DIALOG },
  },
  {
    says: 'A script tries to save the model. That is blocked: only people save.',
    tool: 'run_query',
    input: { title: 'Save the model', script: SAVE },
  },
  {
    says: 'A script error. The agent gets the failing line and a hint.',
    tool: 'run_query',
    input: { title: 'List the fire ratings', script: MISTAKE },
  },
  {
    says: 'A preview shows what numbering the doors would change, and keeps none of it.',
    tool: 'run_modify',
    input: { title: 'Try numbering them', script: NUMBER, dry_run: true, diff: true },
  },
  {
    says: 'Now the change itself. Read each value before you keep it: it also re-rates a whole door type.',
    tool: 'run_modify',
    input: { title: 'Number the unmarked doors', script: NUMBER },
  },
  {
    says: 'The agent counts again, to see what the model now holds.',
    tool: 'run_query',
    input: { title: 'Count unmarked doors again', script: COUNT },
  },
];
