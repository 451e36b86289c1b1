/** Each way in which an answer may differ from Revit's, and how a run's warning says it. */
const WORDING = {
  measured: "Measured or worked out from the IFC file, so not Revit's own values: %.",
  missing: 'Not given by the IFC file, so empty or a default here, where Revit may have a value: %.',
  absent: 'The IFC file holds no %. The Revit model may have some.',
  partial: 'The IFC file leaves out %.',
  guessed: "The IFC file does not give Revit's category for some elements, so these may be sorted wrongly: %.",
  invented: 'Made up by the practice host, as IFC has none: %.',
  skipped: 'Stored, but the effect on geometry is not simulated: %.',
};

export type NoteKind = keyof typeof WORDING;

const MAX_NAMED = 8;

/** What one run read that is not Revit's own. A note stays pending until it is known that the script itself asked. */
export class Notes {
  readonly #kept = new Map<NoteKind, Set<string>>();
  #pending = new Map<string, NoteKind>();

  get hasPending(): boolean {
    return this.#pending.size > 0;
  }

  add(kind: NoteKind, subject: string): void {
    if (!this.#kept.get(kind)?.has(subject)) this.#pending.set(subject, kind);
    // An edit is the script's, even when our own code passes it on.
    if (kind === 'skipped') this.keepPending();
  }

  keepPending(): void {
    for (const [subject, kind] of this.#pending)
      this.#kept.set(kind, (this.#kept.get(kind) ?? new Set<string>()).add(subject));
    this.dropPending();
  }

  dropPending(): void {
    if (this.hasPending) this.#pending = new Map();
  }

  clear(): void {
    this.#kept.clear();
    this.dropPending();
  }

  /** One sentence for each kind. */
  describe(): string[] {
    return [...this.#kept].map(([kind, subjects]) => {
      const more = subjects.size > MAX_NAMED ? ` and ${subjects.size - MAX_NAMED} more` : '';
      return WORDING[kind].replace('%', () => [...subjects].slice(0, MAX_NAMED).join(', ') + more);
    });
  }
}
