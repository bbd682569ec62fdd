// Keeps one whole build for offline use. The build puts SITE above this script: its id, and each file's SHA-256.
//
// A new worker takes over only once it holds every file of its build, each checked against its hash. Pages that are
// still open keep finding their own build's files in the older cache, which goes when no such page is left.
import { download, inflated, isPacked } from "./download.js";

const { id, files } = self.SITE;
const { scope } = registration;
const FAMILY = `vulcania ${scope} `;
const CACHE = FAMILY + id;

/** Some hosts rewrite a page's links, so a page is known by the build that it names, and not by its hash. */
async function fetchPage(path, cache) {
  const response = await download(scope + path, { cache });
  const text = await response.clone().text();
  if (!text.includes(id) || !text.includes("</html>")) throw new Error(`${path} is not this build's`);
  return response;
}

async function fetchChecked(path) {
  const attempt = (cache) =>
    path.endsWith(".html") ? fetchPage(path, cache) : download(scope + path, { cache, integrity: `sha256-${files[path]}` });
  // The browser's own cache saves a second download, unless what it holds is stale or cut short.
  const response = await attempt("default")
    .catch(() => attempt("reload"))
    .catch(() => Promise.reject(Object.assign(new Error(`${path} did not arrive as it was built`), { path })));
  if (isPacked(path)) return inflated(path, response.body);
  // Some hosts redirect index.html to its folder, and browsers refuse a redirected response for a page.
  return response.redirected ? new Response(response.body, response) : response;
}

/** Store whatever is missing, taking unchanged files from an earlier build. */
async function fill() {
  const cache = await caches.open(CACHE);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const hasBook = await caches.has(`vulcania-reader ${scope}`); // nobody else pays for the PDF reader
  const missing = Object.keys(files).filter((path) => !held.has(scope + path) && (hasBook || !path.startsWith("hashed/pdfjs-")));
  await Promise.all(
    missing.map(async (path) => {
      const unchanged = path.startsWith("hashed/") && (await caches.match(scope + path));
      await cache.put(scope + path, unchanged || (await fetchChecked(path)));
    }),
  );
}

async function dropOtherBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  const pages = await clients.matchAll();
  if (pages.length > 1 || registration.installing || registration.waiting) return;
  await Promise.all(others.map((name) => caches.delete(name)));
}

/** A page has started and names its build. Mend the cache if the browser dropped any of it, then say how it is. */
async function report({ data, source }) {
  const failure = await fill().catch((error) => error);
  if (!failure && data.build === id) await dropOtherBuilds();
  source.postMessage({ build: id, complete: !failure, missing: failure?.path });
}

/** A first build that fails says which file it lacks. A failed update says nothing: the old build still works. */
async function install() {
  try {
    await fill();
  } catch (error) {
    const pages = registration.active ? [] : await clients.matchAll({ includeUncontrolled: true });
    for (const page of pages) if (page.url.startsWith(scope)) page.postMessage({ build: id, complete: false, missing: error.path });
    throw error;
  }
  await skipWaiting();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("message", (event) => event.waitUntil(report(event)));

addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const asked = request.url.slice(scope.length).split(/[?#]/)[0] || "index";
  const path = Object.hasOwn(files, `${asked}.html`) ? `${asked}.html` : asked; // a rewritten link has no ending
  // The cached copy is inflated, and pages read it directly. Only first.js asks for one here.
  if (isPacked(path) && request.headers.get("Accept") !== "application/wasm") return;
  const own = Object.hasOwn(files, path);
  if (!own && !path.startsWith("hashed/")) return;
  const cached = caches.match(scope + path, { cacheName: own ? CACHE : undefined, ignoreVary: true });
  event.respondWith(cached.then((response) => response ?? fetch(request)));
});
