// Shared with the build, because a snapshot remembers where the library was.
const PATH = "/python_stdlib.zip";
/** Where micropip puts the app's modules. They stay in one archive, as unpacking them all would slow a first visit. */
const APP = "/lib/python3.14/site-packages/vulcania.zip";

/**
 * Options that give Pyodide its standard library as bytes, or a promise of them. By itself it only takes an address,
 * so it is given that of an empty zip file.
 */
export const withStandardLibrary = (bytes, emptyZip, env = {}) => ({
  stdLibURL: emptyZip,
  env: { ...env, PYTHONPATH: `${PATH}:${APP}` },
  fsInit: async (FS) => FS.writeFile(PATH, await bytes, { canOwn: true }),
});
