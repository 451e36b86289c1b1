import {
  type GetPromptRequestParams,
  type GetPromptResult,
  type ListPromptsResult,
  ProtocolError,
  ProtocolErrorCode,
} from '@modelcontextprotocol/server';

const steps = (program: string, scheme: string): string =>
  `1. Call search_host_tools with host "${program}" and a few words about the task. Prefer a tool made for it to new code. If several ${program} processes answer, ask the user which one.
2. Before writing code, search for and read ${scheme}://python-cheatsheet or ${scheme}://csharp-cheatsheet. They show how this host hands you the document.
3. Find execute_python_code or execute_csharp_code with schema: true, and call it with invoke_host_tool. Python returns what it prints. C# is one whole command class, and returns its message.
4. Look first, in a call that changes nothing. Then make one small change per call, in one transaction, and read it back.`;

const RULES = `This host has no dry run and no rollback: code that commits and then fails keeps what it committed. The user approves each call; if they refuse, stop and ask.
Read every result to its end. A text that starts with [COMPILATION ERROR], [RUNTIME ERROR] or [ROLLBACK] is a failure, and a successful result can still end in a note that the change was rolled back.
After outcome "unknown", never send the call again: use get_run, then check the model. Cancelling does not stop code that has started. After "stale", nothing ran: search again.`;

const PROMPTS = [
  {
    name: 'revit_code',
    title: 'Write code for Revit',
    description: 'How to do a task in Revit through the code tools of a RevitDevTool host',
    text: `Work on the open Revit model. If run_query and run_modify can reach it, use those: they preview and roll back. Otherwise:
${steps('Revit', 'revit')}
Lengths are feet and angles radians. Element ids are 64-bit. Select by BuiltInCategory and BuiltInParameter, since names are translated. revit://model/context summarises the model. During a call the host dismisses dialogs, deletes warnings and accepts Revit's own fix for an error, so check what really changed. navigate_history undoes the user's edits as well as yours.
${RULES}`,
  },
  {
    name: 'acad_code',
    title: 'Write code for AutoCAD',
    description: 'How to do a task in AutoCAD through the code tools of a RevitDevTool host',
    text: `Work on the open AutoCAD drawing.
${steps('AutoCAD', 'acad')}
Products built on AutoCAD go by their own names, so search without host if none matches. Lock the document before you write, open objects for read until you need to change them, and commit the transaction. Coordinates are in drawing units: check INSUNITS. Name objects by handle, since an ObjectId lasts for one session. Never prompt in the editor, which would block the call.
${RULES}`,
  },
];

export const listPrompts = (): ListPromptsResult => ({
  prompts: PROMPTS.map(({ text: _, ...prompt }) => ({
    ...prompt,
    arguments: [{ name: 'task', description: 'What to do', required: false }],
  })),
});

export const getPrompt = ({ name, arguments: given }: GetPromptRequestParams): GetPromptResult => {
  const prompt = PROMPTS.find((candidate) => candidate.name === name);
  if (!prompt) {
    const message = `There is no prompt "${name.slice(0, 80)}". Choose from: ${PROMPTS.map((one) => one.name).join(', ')}.`;
    throw new ProtocolError(ProtocolErrorCode.InvalidParams, message);
  }
  const text = given?.task?.trim() ? `${prompt.text}\n\nThe task: ${given.task}` : prompt.text;
  return { description: prompt.description, messages: [{ role: 'user', content: { type: 'text', text } }] };
};
