/** Types that read the `{places}` of a sentence, so that `tsc` can check who fills them and who translates them. */

/** The names of the places in a sentence. */
export type Places<Sentence> = Sentence extends `${string}{${infer Place}}${infer Rest}` ? Place | Places<Rest> : never;

/** Any text that has all the places of a sentence. */
type WithPlacesOf<Sentence> = Sentence extends `${string}{${infer Place}}${infer Rest}`
  ? `${string}{${Place}}${string}` & WithPlacesOf<Rest>
  : string;

/** What another language must give: every sentence, with every place. */
export type Translation<English> = { readonly [Code in keyof English]: WithPlacesOf<English[Code]> };
