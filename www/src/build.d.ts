/** True where `#wasm` is the app's module, which adds editing, analysis and pictures to the embed's lean one. */
declare const __STUDIO__: boolean;
/** True in the build for other people's bundlers, which has no address and no files but modules. */
declare const __BUNDLED__: boolean;
