// Finding a student by a name as someone would type it.

/** Letters that Unicode does not split into a plain letter and an accent. */
const PLAIN_LETTERS = { ı: "i", ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ŧ: "t", ŋ: "n", ə: "e", ς: "σ", ß: "ss", æ: "ae", œ: "oe", þ: "th" };

/** Splits a name into words without case, accents or apostrophes. */
function wordsOf(name) {
  return name.replace(/['`´‘’ʹʻʼ′]/g, "").normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "")
    .replace(/\P{ASCII}/gu, (letter) => PLAIN_LETTERS[letter] ?? letter)
    .match(/[\p{L}\p{N}]+/gu) ?? [];
}

/**
 * Returns a test for the words of a name. Each word of the query must be in one
 * of them, or start with one and go on into the next, as "vandenb" does.
 */
function matcher(query) {
  const wanted = wordsOf(query);
  return (words) => wanted.every((part) =>
    words.some((word, i) => word.includes(part) || words.slice(i).join("").startsWith(part)));
}
