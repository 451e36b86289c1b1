"""The Python face of the practice host: Revit's names and signatures, over a model that lives in TypeScript."""
