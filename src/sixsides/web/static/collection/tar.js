/** Many small files as one archive, so that they take one request. */

const BLOCK = 512;
const NAME_BYTES = 100;
/** Where each field of a header begins. */
const FIELDS = { size: 124, checksum: 148, kind: 156, magic: 257 };
const KINDS = { file: "0", longName: "L" };
const encoder = new TextEncoder();

/** @typedef {{name: string, content: Uint8Array<ArrayBuffer>}} Member */

/**
 * A .tar.gz.
 * @param {Member[]} members
 */
export function pack(members) {
  const blocks = members.flatMap(({ name, content }) => {
    const path = encoder.encode(name);
    const longName = path.length > NAME_BYTES ? entry(KINDS.longName, path, path) : [];
    return [...longName, ...entry(KINDS.file, path, content)];
  });
  const tar = new Blob([...blocks, new Uint8Array(2 * BLOCK)]);
  return new Response(tar.stream().pipeThrough(new CompressionStream("gzip"))).blob();
}

/**
 * Whether it is ZIP, gzip or tar. The server reads no archive inside another.
 * @param {Uint8Array} content
 */
export function isArchive(content) {
  /** @type {(mark: string, at?: number) => boolean} */
  const has = (mark, at = 0) =>
    String.fromCharCode(...content.subarray(at, at + mark.length)) === mark;
  return has("PK\x03\x04") || has("\x1f\x8b") || has("ustar", FIELDS.magic);
}

/**
 * @param {string} kind
 * @param {Uint8Array} path
 * @param {Uint8Array<ArrayBuffer>} content
 */
function entry(kind, path, content) {
  const header = new Uint8Array(BLOCK);
  /** @type {(field: keyof typeof FIELDS, text: string) => void} */
  const put = (field, text) => header.set(encoder.encode(text), FIELDS[field]);
  header.set(path.subarray(0, NAME_BYTES));
  put("size", content.length.toString(8).padStart(11, "0"));
  put("kind", kind);
  put("magic", "ustar  ");
  put("checksum", " ".repeat(8)); // As it counts in the sum.
  const sum = header.reduce((total, byte) => total + byte, 0);
  put("checksum", `${sum.toString(8).padStart(6, "0")}\0`);
  return [header, content, new Uint8Array((BLOCK - (content.length % BLOCK)) % BLOCK)];
}
