import { createRequire } from "node:module";

const VOWEL = "[aeiouæɑɔəɛɝɪʊʌɚɜɐ]";
/** espeak-ng leaves these unstressed. Every other word of one syllable takes a stress. */
const WEAK = new Set(
  `a an the and or but as at by for from in of on to with into than if am is are was were be been has have had
  can could will would shall should i you he she it we they me him her us them my your his its our their
  i'm i'll i've i'd it's you're we're they're there's`.split(/\s+/),
);

/** What `phonemize` writes, and what the voices were trained on instead. They apply in this order. */
const RESPELLINGS: [RegExp, string][] = [
  [/ɫ/g, "l"],
  [new RegExp(`([ˈˌ])((?:(?!${VOWEL})[^ˈˌ])+)`, "g"), "$2$1"],
  [/([ˈˌ])ɝ/g, "$1ɜː"],
  [/ɝ|əɹ(?![ˈˌ])/g, "ɚ"],
  [/ˈə/g, "ˈʌ"],
  [/([ˈˌ]i|u|ɑ|ɔ(?!ɪ))/g, "$1ː"],
  // The American flap, in "water" and "getting".
  [new RegExp(`(?<=${VOWEL}ː?ɹ?)t(?=[iɪɚ]|ə(?!n))`, "g"), "ɾ"],
  [/^ə/, "ɐ"],
];

function respell(word: string, ipa: string): string {
  const stressed = ipa.includes("ˈ") || WEAK.has(word.toLowerCase()) ? ipa : `ˈ${ipa}`;
  return RESPELLINGS.reduce((text, [from, to]) => text.replace(from, to), stressed);
}

/** The returned function gives English text as espeak-ng would write its sounds, which Piper expects. */
export function createPhonemiser(): (text: string) => string {
  // Its ES module does not load in Node.
  const { phonemize } = createRequire(import.meta.url)("phonemize") as typeof import("phonemize");
  return (text) =>
    phonemize(text, { returnArray: true })
      .map(({ word, phoneme }) =>
        /\p{L}/u.test(phoneme)
          ? ` ${phoneme
              .split(" ")
              .map((ipa) => respell(word, ipa))
              .join(" ")}`
          : phoneme,
      )
      .join("")
      .trim();
}
