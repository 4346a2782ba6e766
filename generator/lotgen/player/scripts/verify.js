// Verifies a file signed by lotgen. It stands alone: copy it into any front end.
//
//   const day = await verify(await response.json(), {
//     keys: [TRUSTED_JWK], type: "lotgen/day", series: "lot-lines", date: "2027-01-01" });
//
// It returns the verified `signed`, or throws an Error that says why not. An index (lotgen/index)
// and a pack (lotgen/pack) have no date.

// Format 2 adds clues with a shape or a hidden number. List it only if your front end draws them.
const FORMATS = [1, 2];
// Some versions of Firefox refuse the bare name.
const ED25519 = { name: "Ed25519" };

/**
 * Gives the RFC 8785 form. It is built as text, as an object reorders keys that look like integers.
 * @param {any} value @returns {string}
 */
export function canonical(value) {
  if (Array.isArray(value)) return `[${value.map(canonical).join(",")}]`;
  if (value === null || typeof value !== "object") return JSON.stringify(value);
  const member = (/** @type {string} */ key) => `${JSON.stringify(key)}:${canonical(value[key])}`;
  return `{${Object.keys(value).sort().map(member).join(",")}}`;
}

/** @param {any} value */
const canonicalBytes = (value) => new TextEncoder().encode(canonical(value));

/**
 * Gives the Ed25519 keys of a JWK Set, a list of JWKs or a single one, less any that the set lists as
 * revoked. Each is named by its RFC 7638 thumbprint, whether or not it has a kid.
 * @param {any} keys @returns {Promise<Map<string, JsonWebKey>>}
 */
async function byThumbprint(keys) {
  const named = new Map();
  const revoked = [keys?.revoked ?? []].flat().map((key) => key?.x);
  for (const key of Array.isArray(keys) ? keys : [keys?.keys ?? keys].flat()) {
    if (key?.kty !== "OKP" || key.crv !== "Ed25519" || revoked.includes(key.x)) continue;
    const jwk = { crv: key.crv, kty: key.kty, x: key.x };
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", canonicalBytes(jwk)));
    const base64 = btoa(String.fromCharCode(...hash));
    named.set(base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""), jwk);
  }
  return named;
}

/** @param {JsonWebKey} jwk @param {any} sig @param {BufferSource} content */
async function signedBy(jwk, sig, content) {
  if (!/^[\w-]{85}[AQgw]$/.test(sig)) return false;
  const key = await crypto.subtle.importKey("jwk", jwk, ED25519, false, ["verify"]);
  const binary = atob(String(sig).replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
  return crypto.subtle.verify(ED25519, key, bytes, content);
}

/**
 * @param {any} file
 * @param {{keys: object, type: string, series: string, date?: string}} expected
 * @returns {Promise<any>}
 */
export async function verify(file, { keys, type, series, date }) {
  if (!globalThis.crypto?.subtle) throw new Error("checking a signature needs HTTPS");
  if (!file?.signed || !Array.isArray(file.signatures)) throw new Error("it is not a signed file");
  const { signed, signatures } = file;
  const [trusted, content] = [await byThumbprint(keys), canonicalBytes(signed)];
  const checks = signatures.flatMap((/** @type {any} */ each) => {
    const jwk = trusted.get(each?.kid);
    return jwk ? [signedBy(jwk, each.sig, content)] : [];
  });
  if (checks.length === 0) throw new Error("it has no signature by a trusted key");
  if (!(await Promise.all(checks)).includes(true)) throw new Error("its signature does not match");
  if (!FORMATS.includes(signed.format)) {
    throw new Error(`it is in format ${signed.format}, not ${FORMATS.join(" or ")}`, {
      cause: "format",
    });
  }
  for (const [name, wanted] of Object.entries({ type, series, date })) {
    if (signed[name] !== wanted) throw new Error(`its ${name} is ${signed[name]}, not ${wanted}`);
  }
  return signed;
}
