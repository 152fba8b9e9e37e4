/** Takes a LifeViewer script out of the comments that it came in, for a copy that has its tags in another form. */

/** How the comment begins that `src/studio/story/script/place.rs` adds. */
const RECORD = "Boundless has read the script";

/** Comments without their script, or the tags of the forum post that they came in. */
export function proseOf(comments: readonly string[]): string[] {
  let [isInside, isQuoted] = [false, false];
  const isProse = (word: string): boolean => {
    if (!isInside && word !== "[[") return true;
    if (isQuoted || word.startsWith('"')) isQuoted = !(isQuoted ? word : word.slice(1)).endsWith('"');
    else isInside = word !== "]]";
    return false;
  };
  return comments
    .filter((line) => !line.startsWith(RECORD))
    .map((line) => line.split(/\s/).filter(isProse).join(" "))
    .map((line) => line.replace(/\[\/?code\]/gi, "").trimEnd())
    .filter((line) => line !== "");
}
