import manifest from '../../package.json' with { type: 'json' };

export const PRODUCT = {
  name: manifest.name,
  version: manifest.version,
  description: manifest.description,
  license: manifest.license,
  publisher: 'The pyrevit-tui contributors',
  // Windows knows one release for an upgrade of another by this. Never change it.
  upgradeCode: '6F0C1D52-8B7E-4A39-9C64-2D5E7A41B3F8',
};

export const releaseName = (ending: string): string => `${PRODUCT.name}-${PRODUCT.version}-x64.${ending}`;

/** The files of an install, by their paths in it. */
export type Files = Map<string, Uint8Array>;
