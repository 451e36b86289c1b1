import type { JsonObject } from '../platform/json.ts';
import type { Capture } from './capture/scene.ts';
import { Guard } from './guard/guard.ts';
import type { RunFacts } from './guard/verdict.ts';
import { startIfc } from './ifc/step.ts';
import { Interpreter, type PythonFacts, type ScriptJob } from './interpreter/interpreter.ts';
import { describeDocuments, documentReference } from './methods/context.ts';
import { inspectElements } from './methods/inspect.ts';
import type { CaptureParams, InspectParams, ShowParams } from './methods/params.ts';
import { show } from './methods/show.ts';
import { Application, type UndoEntry } from './model/application.ts';
import { belongsToView, startingView } from './model/views.ts';
import type { Rehearsal } from './options.ts';

export type Progress = { file: string; fraction: number; step: string };

export type DocumentReference = ReturnType<typeof documentReference>;

export type Opened = PythonFacts & { face: string; documents: (DocumentReference & { elements: number })[] };

export type Executed = RunFacts & { resultJson: string | null; changes: JsonObject; report: JsonObject };

const WALLS_SELECTED_IN_SAMPLE = 3;

/** All that stands for Revit's main thread. It lives in a worker, and is given one call at a time. */
export class Session {
  readonly #application: Application;
  readonly #onProgress: (progress: Progress) => void;
  #interpreter: Interpreter | undefined;
  #guard: Guard | undefined;

  constructor(rehearsal: Rehearsal, onProgress: (progress: Progress) => void) {
    this.#application = new Application(rehearsal);
    this.#onProgress = onProgress;
  }

  /** The first file becomes the active document. */
  async open(files: string[], selectsWalls: boolean): Promise<Opened> {
    const starting = this.#python();
    await startIfc();
    for (const file of files) {
      const document = this.#application.open(file, {
        onProgress: (fraction, step) => this.#onProgress({ file, fraction, step }),
      });
      const view = startingView(document);
      document.activeViewId = view?.id;
      this.#application.active ??= document;
      const walls =
        selectsWalls && view ? document.ofClass('Wall').filter((wall) => belongsToView(document, view, wall)) : [];
      document.selection = walls.slice(0, WALLS_SELECTED_IN_SAMPLE).map(({ id }) => id);
    }
    const python = await starting;
    const documents = [...this.#application.documents.values()];
    return {
      ...python.facts,
      face: python.describeFace(),
      documents: documents.map((open) => ({ ...documentReference(open), elements: open.data.elements.length })),
    };
  }

  context(): JsonObject {
    return describeDocuments(this.#application);
  }

  inspect(params: InspectParams): JsonObject {
    return inspectElements(this.#application.find(params.document), params);
  }

  show(params: ShowParams): JsonObject {
    return show(this.#application, params);
  }

  async capture(params: CaptureParams): Promise<Capture & { described: JsonObject }> {
    const { capture } = await import('./methods/capture.ts');
    return capture(this.#application.find(params.document), params);
  }

  find(name: string | undefined): DocumentReference {
    return documentReference(this.#application.find(name));
  }

  /** Runs the script inside the guard, whose group stays open until `settle`. */
  async execute(key: string, undoName: string, job: ScriptJob): Promise<Executed> {
    const python = await this.#python();
    const guard = new Guard(this.#application, this.#application.find(key), undoName);
    this.#guard = guard;
    return {
      ...python.run(guard, job),
      leftScopeOpen: guard.leftScopeOpen,
      failureErrors: guard.errors,
      changedOthers: guard.changedOthers.map(({ title }) => title),
      hasChanges: guard.hasChanges,
      leftovers: guard.leftovers,
      changes: guard.describeChanges(),
      report: guard.report(),
    };
  }

  /** Keeps the run's changes under its id, or rolls them back. Returns the background documents that it closed. */
  settle(keptAs: string | undefined): string[] {
    const guard = this.#guard;
    this.#guard = undefined;
    return guard?.release(keptAs) ?? [];
  }

  undoEntries(): UndoEntry[] {
    return this.#application.undoEntries();
  }

  undo(runId: string | undefined): UndoEntry {
    return this.#application.undo(runId);
  }

  activate(name: string): DocumentReference {
    this.#application.active = this.#application.find(name);
    return documentReference(this.#application.active);
  }

  async #python(): Promise<Interpreter> {
    if (!this.#interpreter || this.#interpreter.isBroken) this.#interpreter = await Interpreter.start();
    return this.#interpreter;
  }
}
