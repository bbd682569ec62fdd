// The names of this build's files. The bundler puts in BUILD; every bundle sits one folder below the site's root.
export const files = BUILD;

export const siteUrl = (path) => new URL(`../${path}`, import.meta.url).href;

/** The address of assets/js/workers/NAME.js, for `new Worker(workerUrl(NAME), { type: "module" })`. */
export const workerUrl = (name) => siteUrl(files.workers[name]);
