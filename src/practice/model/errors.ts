type RevitExceptionName =
  | 'Argument'
  | 'ArgumentOutOfRange'
  | 'CorruptModel'
  | 'FileArgumentNotFound'
  | 'InvalidObject'
  | 'InvalidOperation'
  | 'ModificationForbidden'
  | 'ModificationOutsideTransaction';

/** Reaches the script as the class of that name in `Autodesk.Revit.Exceptions`. */
export class RevitError extends Error {
  constructor(name: RevitExceptionName, message: string) {
    super(message);
    this.name = `${name}Exception`;
  }
}

/** Revit would do this and the practice host cannot. The message is a noun phrase: what was asked for. */
export class NotSimulated extends Error {
  override name = 'NotSimulated';
}
