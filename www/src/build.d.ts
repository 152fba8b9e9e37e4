/** True where `#wasm` is the app's module, which adds editing, analysis and pictures to the embed's lean one. */
declare const __STUDIO__: boolean;
