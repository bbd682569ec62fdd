// Lists what the styles and scripts named on the command line use that a promised browser lacks, by MDN's data.
// The bundler has already lowered the syntax of scripts, so this looks at the names that they call.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { parse, walk } from "css-tree";
import { OLDEST } from "../../py/vulcania_tools/site/scripts/browsers.mjs";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const BROWSERS = { ...OLDEST, safari_ios: OLDEST.safari, chrome_android: OLDEST.chrome };

/** A prefixed form counts, because the build adds prefixes. */
const has = (statements, version) =>
  [statements].flat().some((each) => !each.flags && parseFloat(String(each.version_added).replace("≤", "")) <= version && !(parseFloat(each.version_removed) <= version));
const lacking = (feature) =>
  feature?.__compat ? Object.keys(BROWSERS).filter((name) => !has(feature.__compat.support[name], parseFloat(BROWSERS[name]))) : [];

function* descendants(tree) {
  for (const [name, feature] of Object.entries(tree)) {
    if (name === "__compat") continue;
    yield [name, feature];
    yield* descendants(feature);
  }
}

// The shallowest feature of a name is the function itself.
const FUNCTIONS = { ...Object.fromEntries([...descendants(css.types)].reverse()), ...css.types.color, ...css.types };
const unitFeature = (unit) => css.types.length[unit];

function* inStyles(text) {
  const found = [];
  walk(parse(text, { parseCustomProperty: true }), function ({ type, name, property, unit }) {
    if (type === "Atrule" && name === "supports") return walk.skip;
    if (type === "Atrule") found.push([`@${name}`, css["at-rules"][name]]);
    if (type === "Declaration") found.push([property, css.properties[property]]);
    if (type === "Function") found.push([`${name}()`, FUNCTIONS[name]]);
    if (type === "Dimension") found.push([unit, unitFeature(unit)]);
    if (type === "NestingSelector") found.push(["&", css.selectors.nesting]);
    if (type.startsWith("Pseudo")) found.push([`:${name}`, css.selectors[name]]);
    if (type === "Identifier" && this.declaration) found.push([`${this.declaration.property}: ${name}`, css.properties[this.declaration.property]?.[name]]);
  });
  yield* found.filter(([name]) => !/^:?-(webkit|moz)-/.test(name));
}

const GLOBALS = { ...api, ...javascript.builtins };
const INSTANCES = { navigator: api.Navigator, document: api.Document, window: api.Window, crypto: api.Crypto };
// A method is known only by its name, so it is too new when every one of these that has it is.
const COMMON = [...Object.values(javascript.builtins), ...["Element", "HTMLElement", "HTMLDialogElement", "HTMLInputElement", "Document", "Blob", "Response", "ReadableStream"].map((name) => api[name])];
const anyOldMethod = (name) => Object.values(GLOBALS).some((owner) => [name, `${name}_static`].some((key) => Object.hasOwn(owner, key) && !lacking(owner[key]).length));

function* inScript(text) {
  for (const [, name] of text.matchAll(/\bnew ([A-Z]\w{3,})/g)) yield [name, GLOBALS[name]];
  for (const [, name] of text.matchAll(/(?<![.\w])([a-z]\w{5,})\(/g)) if (!defines(text, name)) yield [name, api[name] ?? api.Window[name]];
  for (const [, owner, name] of text.matchAll(/(?<![.\w])(\w{3,})\.(\w+)\b(?!\?)/g)) {
    const members = INSTANCES[owner] ?? GLOBALS[owner];
    yield [`${owner}.${name}`, members?.[name] ?? members?.[`${name}_static`]];
  }
  for (const name of new Set(text.match(/(?<=\.)\w+(?=\()/g))) {
    const owner = COMMON.find((each) => Object.hasOwn(each, name) && each !== javascript.builtins.Temporal);
    if (owner && !anyOldMethod(name) && !defines(text, name)) yield [`.${name}()`, owner[name]];
  }
}

function defines(text, name) {
  const key = `${name} ${text.length}`;
  defines[key] ??= new RegExp(`(?<![.\\w])${name}(:|\\([^()]*\\) ?\\{)`).test(text);
  return defines[key];
}

const tooNew = {};
for (const path of process.argv.slice(2)) {
  for (const [name, feature] of (path.endsWith(".css") ? inStyles : inScript)(readFileSync(path, "utf8"))) {
    if (lacking(feature).length) tooNew[name] = `${path.split(/[\\/]/).at(-1)}: not in the oldest ${lacking(feature).join(", ")}`;
  }
}
console.log(JSON.stringify(tooNew));
