/**
 * The pages' words, in the reader's language. A message is a literal in double quotes, and a whole
 * sentence where it can be. `{name}` stands for a value, and `{name:,}` for a number.
 */

/** @typedef {Record<string, string | number>} Values */

/** @type {{messages: Record<string, string | string[]>, forms: number[]}} */
const { messages, forms } = Reflect.get(globalThis, "catalogue") ?? { messages: {}, forms: [] };

/** For `Intl`. */
export const LANGUAGE = document.documentElement.lang;

/**
 * @param {string} message
 * @param {Values} values
 */
export function t(message, values = {}) {
  return filled(translated(message), values);
}

/**
 * @param {string} one
 * @param {string} many
 * @param {number} count It is the value `count` too.
 * @param {Values} values
 */
export function tn(one, many, count, values = {}) {
  const form = forms[count < 100 ? count : 100 + (count % 100)] ?? 0;
  return filled(messages[one]?.[form] || (count === 1 ? one : many), { count, ...values });
}

/**
 * For English that means two things, which another language may need two words for.
 * @param {string} context
 * @param {string} message
 * @param {Values} values
 */
export function tc(context, message, values = {}) {
  return filled(found(`${context}\u0004${message}`) || message, values);
}

/**
 * For English that came from the server or from storage, and is a message in Python's source.
 * @param {string} english
 */
export function translated(english) {
  return found(english) || english;
}

/** @param {string} key */
function found(key) {
  const message = messages[key];
  return typeof message === "string" ? message : "";
}

/**
 * @param {string} pattern
 * @param {Values} values
 */
function filled(pattern, values) {
  return pattern.replace(/\{(\w+)(:,)?\}/g, (_, name, isNumber) =>
    isNumber ? Number(values[name]).toLocaleString(LANGUAGE) : `${values[name]}`,
  );
}
