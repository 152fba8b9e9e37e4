/** The graphics adapter that the GPU engine uses. */

/** Null where the browser has no WebGPU, or it has none to give. */
export async function findAdapter(): Promise<GPUAdapter | null> {
  return (await navigator.gpu?.requestAdapter({ powerPreference: "high-performance" })) ?? null;
}
