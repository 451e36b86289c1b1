/** Which Revit the practice host stands in for. */
export type Rehearsal = {
  /** The IronPython whose limits the `ironpython` engine keeps to. */
  python: '2.7' | '3.4';
  workshared: boolean;
  /** The installed Revit whose API documentation is read. The default is the newest. */
  year?: string;
};
